"""The books, to read. The only thing an operator can add is a correction."""

import secrets
from typing import Any

from django import forms
from django.contrib import admin
from django.db import transaction
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from core.refusals import Refusal
from core.requests import whole_number_in
from economy.ledger import books
from economy.models import Pot, Transfer, Wallet

MOST_CORRECTED = 1_000_000


class CorrectionForm(forms.ModelForm):  # type: ignore[type-arg]
    player = forms.CharField(label=_("Player"))
    amount = forms.IntegerField(
        label=_("Amount"),
        min_value=-MOST_CORRECTED,
        max_value=MOST_CORRECTED,
        help_text=_("A negative amount takes gold away."),
    )
    reason = forms.CharField(
        label=_("Reason"), max_length=200, help_text=_("The player sees this in their gold history.")
    )
    # Makes a form that is sent twice one correction.
    token = forms.SlugField(widget=forms.HiddenInput, max_length=32, initial=lambda: secrets.token_hex(16))

    class Meta:
        model = Transfer
        fields = ("amount", "reason")

    def clean_player(self) -> User:
        player = User.objects.named(self.cleaned_data["player"]).filter(wallet__closed=False).first()
        if player is None:
            raise forms.ValidationError(_("No player of that name holds gold."))
        return player

    def clean(self) -> None:
        # A trial, so that what the books refuse comes back in the form, beside what was typed.
        if not self.errors:
            try:
                with transaction.atomic():
                    self.correct()
                    transaction.set_rollback(True)
            except Refusal as refusal:
                self.add_error("amount", str(refusal.message))

    def correct(self) -> Transfer:
        entered = self.cleaned_data
        return books.correct(
            user=entered["player"], amount=entered["amount"], reason=entered["reason"], key=entered["token"]
        )


class BooksAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    """Searches by exact name or match id, which an index can answer in a ledger of any size."""

    user_path = ""
    match_path = ""
    search_fields = ("pk",)
    show_full_result_count = False
    show_facets = admin.ShowFacets.NEVER
    ordering = ("-pk",)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: object = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: object = None) -> bool:
        return False

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Any], search_term: str
    ) -> tuple[QuerySet[Any], bool]:
        if not (term := search_term.strip()):
            return queryset, False
        found = Q(pk__in=[])
        if self.user_path and (user := User.objects.named(term).first()):
            found |= Q((self.user_path, user.pk))
        if self.match_path:
            found |= Q((self.match_path, whole_number_in(term)))
        return queryset.filter(found), False


@admin.register(Wallet)
class WalletAdmin(BooksAdmin):
    user_path = "user"
    search_help_text = _("A player's exact name.")
    list_display = ("user", "balance", "boosts", "lines", "closed")
    list_select_related = ("user",)


@admin.register(Pot)
class PotAdmin(BooksAdmin):
    match_path = "match_id"
    search_help_text = _("A match's number.")
    list_display = ("match_id", "state", "public", "entry", "tariff", "entrants", "scores")
    list_filter = ("state", "public")

    class Media:
        css = {"all": ["css/admin-lists.css"]}


@admin.register(Transfer)
class TransferAdmin(BooksAdmin):
    user_path, match_path = "wallet", "pot"
    search_help_text = _("A player's exact name, or a match's number.")
    list_display = ("when", "holder", "kind", "amount", "balance", "about")
    list_filter = ("kind",)
    list_select_related = ("wallet__user",)

    class Media:
        css = {"all": ["css/admin-transfers.css"]}

    @admin.display(description=_("When"), ordering="at")
    def when(self, transfer: Transfer) -> str:
        return f"{timezone.localtime(transfer.at):%Y-%m-%d %H:%M}"

    @admin.display(description=_("Reason"))
    def about(self, transfer: Transfer) -> str:
        return _("Match %(number)s") % {"number": transfer.pot_id} if transfer.pot_id else transfer.reason

    @admin.display(description=_("Player"))
    def holder(self, transfer: Transfer) -> str:
        return transfer.wallet.user.name if transfer.wallet else str(_("The house"))

    def has_add_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("economy.add_transfer")

    def get_fields(self, request: HttpRequest, obj: Transfer | None = None) -> Any:
        if obj is None:
            return ("player", "amount", "reason", "token")
        return ("key", "at", "holder", "kind", "amount", "balance", "reason", "pot", "line", "tariff")

    def get_form(
        self, request: HttpRequest, obj: Transfer | None = None, change: bool = False, **kwargs: Any
    ) -> Any:
        return super().get_form(request, obj, change, **kwargs) if obj else CorrectionForm

    def save_model(self, request: HttpRequest, obj: Transfer, form: CorrectionForm, change: bool) -> None:
        made = form.correct()
        obj.pk, obj.key = made.pk, made.key
