from django.urls import path

from gameplay import views

urlpatterns = [path("matches/<int:match_id>/", views.match_page, name="match")]
