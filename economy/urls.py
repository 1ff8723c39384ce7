from django.urls import path

from economy import views

urlpatterns = [
    path("gold/", views.gold, name="gold"),
    path("gold/history.csv", views.history_csv, name="gold_csv"),
    path("gold/badge/", views.badge, name="gold_badge"),
    path("gold/boost/", views.boost_choice, name="boost_choice"),
    path("gold/offer/", views.offer, name="gold_offer"),
    path("gold/gift/", views.claim_gift, name="claim_gift"),
    path("gold/refill/", views.claim_refill, name="claim_refill"),
    path("rankings/", views.ranking, name="rankings"),
]
