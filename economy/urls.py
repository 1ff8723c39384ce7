from django.urls import path

from economy.views import history, missions, rankings, rewards, shop

urlpatterns = [
    path("gold/", history.gold, name="gold"),
    path("gold/history.csv", history.history_csv, name="gold_csv"),
    path("gold/badge/", history.badge, name="gold_badge"),
    path("gold/boost/", rewards.boost_choice, name="boost_choice"),
    path("gold/offer/", rewards.offer, name="gold_offer"),
    path("gold/gift/", rewards.claim_gift, name="claim_gift"),
    path("gold/refill/", rewards.claim_refill, name="claim_refill"),
    path("rankings/", rankings.ranking, name="rankings"),
    path("missions/", missions.page, name="missions"),
    path("missions/today/", missions.today, name="goals_today"),
    path("shop/", shop.shelf, name="shop"),
    path("shop/buy/", shop.buy, name="shop_buy"),
    path("shop/wear/", shop.wear, name="shop_wear"),
    path("shop/try/<slug:look_id>/", shop.preview, name="shop_preview"),
    path("api/missions/", missions.as_json, name="api_missions"),
    path("api/shop/", shop.as_json, name="api_shop"),
]
