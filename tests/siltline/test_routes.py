"""Every route against every role. A route that is missing from the table fails the build."""

from contextlib import contextmanager, nullcontext
from copy import deepcopy
from decimal import Decimal
from unittest import mock

import pytest
from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.db import transaction
from django.template.backends.django import Template
from django.urls import URLResolver, get_resolver, reverse

from accounts.models import Designation
from enforcement.abatement.collecting import levy
from enforcement.complaints.actions import complain
from enforcement.court import actions as court
from inspections.appointments.asking import ask
from inspections.rain.models import Storm
from inspections.site_log import actions as site_log
from inspections.site_log.actions import enter_village_rain
from inspections.site_log.models import Rainfall
from inspections.site_log.naming import name_to_crew
from inspections.upkeep.filing import Statement, file_report
from permits.agreements import amending
from permits.applications import drafting
from permits.changes.asking import request_amendment
from permits.follow_ups.models import FollowUp
from permits.plan_room import measuring
from permits.plan_room.commenting import Remark, add_comment
from permits.plans.actions import require_more
from permits.practices.actions import hand_over
from permits.review import actions
from permits.variances.actions import request as request_variance
from records.deadlines.sweep import sweep
from records.documents.models import Upload
from records.documents.sheets import sheet_of
from records.mail.models import Message
from records.money.processor.models import PaymentClaim, ProcessorReport
from records.people.actions import designate, invite_staff, welcome_link
from records.people.own_account import make_key
from records.projects.actions import add_note, invite, write_letter
from records.village import set_up
from records.village.models import Village
from reports.imports.models import Import, ImportRun
from reports.packets.models import Packet
from reports.treasury.actions import close_journal
from tests.enforcement import cases
from tests.office import LARGE, PAPER_APPLICANT, day, fresh, pdf_file
from tests.permits import review_costs
from tests.reports.books import close_deposit

pytestmark = pytest.mark.journey
INSPECTOR = {"inspector"}
WORKING = {"admin", "zoning", "clerk", "works", "engineer", "inspector"}
STAFF = WORKING | {"trustee"}
SIGNED_IN = STAFF | {"applicant", "neighbor"}
ANYONE = SIGNED_IN | {"visitor"}
ADMIN, ZONING, CLERK, APPLICANT = {"admin"}, {"zoning"}, {"clerk"}, {"applicant"}
FRONT_OFFICE, WORKS, ENGINEER, NOBODY = ZONING | CLERK, {"works"}, {"engineer"}, set()

# Who gets in, then what the route is about, then the routes.
TABLE = [
    (ANYONE, "", "home healthz blank_form find_permit seal questionnaire rules public_fees"),
    (ANYONE, "permit", "public_permit"),
    (ANYONE, "set-up link", "set_up set_up_question set_up_answers set_up_rules set_up_rule set_up_condition"),
    (ANYONE, "set-up link", "set_up_changes set_up_undo set_up_confirm set_up_sample set_up_print set_up_enact"),
    (ANYONE, "set-up link", "set_up_upload set_up_discard"),
    (STAFF, "", "ordinance ordinance_answers ordinance_changes ordinance_download"),
    (STAFF, "version", "ordinance_rules ordinance_sample ordinance_print"),
    (ADMIN | ZONING, "version", "ordinance_confirm"),
    (ADMIN, "version", "ordinance_take_back"),
    (ADMIN, "", "ordinance_amend ordinance_question ordinance_rule ordinance_condition ordinance_undo"),
    (ADMIN, "", "ordinance_enact ordinance_upload ordinance_discard ordinance_read_folder ordinance_leave_folder"),
    (ANYONE, "invitation link", "join"),
    (ANYONE, "welcome link", "welcome"),
    (ANYONE, "", "account_login account_signup account_logout account_inactive account_email_verification_sent"),
    (ANYONE, "", "account_reset_password account_reset_password_done account_reset_password_from_key_done"),
    (ANYONE, "key", "account_confirm_email"),
    (ANYONE, "reset key", "account_reset_password_from_key"),
    (SIGNED_IN, "", "start my_applications apply account_email account_change_password account_set_password"),
    (SIGNED_IN, "", "account_reauthenticate"),
    (SIGNED_IN, "", "account_request_reauthentication_code account_confirm_reauthentication_code"),
    (ANYONE, "", "account_confirm_login_code"),
    (ANYONE, "", "register api_root api_docs timer_health mfa_authenticate"),
    (SIGNED_IN, "", "mfa_index mfa_reauthenticate mfa_activate_totp mfa_generate_recovery_codes"),
    (NOBODY, "", "mfa_deactivate_totp mfa_view_recovery_codes mfa_download_recovery_codes"),  # Nobody here has an app.
    (ADMIN, "", "status settings_safety help_with_account confirm_date resolve_failures"),
    (ANYONE, "calendar link", "calendar_feed"),
    (SIGNED_IN, "", "account rename parcel_suggestions"),
    (ADMIN | CLERK, "own key", "revoke_key"),
    (STAFF, "", "search permits parcels parties visits_made map map_outlines map_places reports"),
    (STAFF, "report", "report"),
    (STAFF, "", "bank_deposits journal"),
    (STAFF, "bank deposit", "bank_deposit"),
    (ADMIN | CLERK, "", "account_codes"),
    (CLERK, "", "close_deposit start_deposits close_journal"),
    (CLERK, "bank deposit", "reopen_deposit"),
    (CLERK, "closing", "reopen_journal"),
    (STAFF, "parcel", "parcel"),
    (STAFF, "party", "party"),
    (FRONT_OFFICE, "party", "merge_party separate_party"),
    (WORKING, "project", "pin_site project_archive"),
    (WORKING, "practice", "pin_practice"),
    (FRONT_OFFICE, "issued", "track_permit"),
    (ADMIN | CLERK, "", "imports"),
    (CLERK, "", "processor set_strays_aside"),
    (CLERK, "processor's", "processor_report processor_columns settle_reported_payment undo_reported_payment"),
    (CLERK, "processor's", "stop_ignoring"),
    (CLERK, "claim", "record_claimed_payment payment_not_found"),
    (ANYONE, "claim's bill", "say_paid"),
    (ANYONE, "claim's link", "take_back_claim"),
    (ADMIN | CLERK, "import", "import"),
    (ADMIN | CLERK, "import run", "undo_import"),
    (ADMIN, "", "village_archive settings_map switch_background"),
    (STAFF, "", "desk projects outbox settings staff"),
    (FRONT_OFFICE, "", "enter_paper print_queue print_letters record_sent open_project"),
    (
        ADMIN,
        "",
        "settings_letterhead settings_readings settings_wording settings_mail settings_intervals",
    ),
    (ADMIN, "", "test_mail invite_staff"),
    (ADMIN | ZONING | WORKS | ENGINEER, "", "settings_comments"),
    (ADMIN | CLERK, "", "settings_calendar settings_fees settings_paying designate"),
    (ADMIN | CLERK, "", "settings_step_fees"),
    (ADMIN | CLERK, "fee", "correct_fee strike_fee"),
    (ADMIN, "person", "change_roles"),
    (ADMIN | CLERK, "designation", "end_designation"),
    (WORKING, "message", "resolve_mail_failure"),
    (STAFF | APPLICANT, "project", "project"),
    (WORKING, "project", "add_note write_letter"),
    (FRONT_OFFICE, "project", "correct_details enter_paper_again screening_letter"),
    (ZONING, "project", "determine"),
    (FRONT_OFFICE | APPLICANT, "project", "share"),
    (FRONT_OFFICE | APPLICANT, "member", "remove_member"),
    (FRONT_OFFICE | APPLICANT, "invitation", "cancel_invitation"),
    (APPLICANT, "project", "reapply"),
    (STAFF | APPLICANT, "application", "as_submitted submitted"),
    (FRONT_OFFICE | APPLICANT, "application", "withdraw"),
    (APPLICANT, "draft", "draft draft_sketch draft_files check_answers discard"),
    (APPLICANT, "review", "revised_sketch"),
    (APPLICANT, "section", "section"),
    (APPLICANT, "drainage", "section_report section_confirm section_remove"),
    (APPLICANT, "drainage table", "section_rows"),
    (APPLICANT, "upload", "upload"),
    (STAFF, "review", "review viewer"),
    (STAFF | APPLICANT, "review", "plan_room compare_plans"),
    (ZONING | ENGINEER, "review", "add_comment comment_on_finding set_scale measure"),
    (ZONING, "review", "place_stamp lift_stamp ask_for_advice"),
    (ENGINEER, "review", "recommend"),
    (ENGINEER, "recommendation", "withdraw_advice"),
    (ZONING | ENGINEER, "comment", "edit_comment remove_comment reopen_comment"),
    (ZONING, "comment", "close_comment unclose_comment"),
    (STAFF - {"trustee"}, "comment", "comment_on_newest comment_clipping"),
    (STAFF - {"trustee"}, "commented file", "marked_up"),
    (ZONING | ENGINEER, "measurement", "remove_measurement"),
    (STAFF | APPLICANT, "document", "view_document"),
    (STAFF | APPLICANT, "page", "sheet sheet_thumbnail"),
    (STAFF | APPLICANT, "tile", "sheet_tile"),
    (STAFF | APPLICANT, "overlay", "sheet_overlay"),
    (ZONING, "review", "approve request_information find_incomplete disapprove take_back"),
    (STAFF | APPLICANT, "review", "plan calculations calculation_sheet in_the_report"),
    (ADMIN | ZONING | ENGINEER, "", "settings_storms"),
    (FRONT_OFFICE | APPLICANT, "review", "revision"),
    (FRONT_OFFICE | APPLICANT, "revision", "revision_section"),
    (FRONT_OFFICE | APPLICANT, "revised drainage", "revision_section_report revision_section_confirm"),
    (FRONT_OFFICE | APPLICANT, "revised drainage", "revision_section_remove"),
    (FRONT_OFFICE | APPLICANT, "revised table", "revision_section_rows"),
    (ZONING, "standard", "make_finding"),
    (ZONING, "stormwater", "require_more fee_in_lieu"),
    (ZONING, "review", "withdraw_request"),
    (CLERK, "follow-up", "settle_follow_up"),
    (WORKING, "project", "outdated"),
    (ZONING, "requirement", "withdraw_requirement"),
    (NOBODY, "review", "verify report_deficiencies send_deficiencies issue send_back"),
    (NOBODY, "project", "preliminary_letter"),
    (ZONING, "review", "correct_late_entry correct_count reissue"),
    (FRONT_OFFICE, "review", "record_informed correct_receipt"),
    (FRONT_OFFICE | APPLICANT, "review", "answer"),
    (CLERK, "bill", "record_payment waive refund add_charge"),
    (ANYONE, "bill's link", "pay_bill"),
    (ANYONE, "checkout's link", "back_from_checkout"),
    (NOBODY, "pretend link", "pretend_checkout"),  # It is in the demo alone.
    (ANYONE, "", "stripe_webhook"),
    (ADMIN, "", "settings_checkout test_checkout switch_checkout"),
    (STAFF, "", "online_payments"),
    (STAFF, "checkout", "online_payment"),
    (CLERK, "checkout", "deal_with_payment"),
    (CLERK, "bill", "replace_pay_link"),
    (FRONT_OFFICE, "letter", "drop_letter"),
    (CLERK, "payment", "void_payment void_entry"),
    (FRONT_OFFICE, "letter", "correct_sending restore_letter"),
    (FRONT_OFFICE, "review", "correct_telling reinstate_application strike_answer"),
    (ZONING, "review", "withdraw_fee_in_lieu"),
    (FRONT_OFFICE | INSPECTOR, "project", "correct_site"),
    (ZONING, "issued", "reopen_permit"),
    (FRONT_OFFICE, "issued", "untrack_permit"),
    (FRONT_OFFICE, "log entry", "strike_log_entry"),
    (FRONT_OFFICE | APPLICANT, "issued", "site_crew take_off_crew"),
    (STAFF | APPLICANT, "log photo", "log_photo"),
    (ANYONE, "crew link", "join_crew"),
    (NOBODY, "review", "correct_period"),
    (NOBODY, "review", "notify_neighbors set_meeting record_vote correct_vote"),
    (WORKING, "note", "withdraw_note"),
    (FRONT_OFFICE | INSPECTOR | APPLICANT, "deficiency", "unsay_corrected"),
    (WORKING, "own letter", "withdraw_letter"),
    (FRONT_OFFICE, "agreement", "strike_agreement_step"),
    (STAFF | APPLICANT, "paper", "paper"),
    (STAFF | APPLICANT, "document", "document"),
    (STAFF | APPLICANT, "page", "document_page"),
    (STAFF | APPLICANT, "deadline", "deadline"),
    (ANYONE, "", "public_practices inspection_worker"),
    (ANYONE, "practice", "public_practice"),
    (STAFF, "", "visits practices instruments"),
    (STAFF | APPLICANT, "issued", "permit site_log printed_log"),
    (FRONT_OFFICE | APPLICANT, "issued", "request_amendment request_extension log_entry no_runoff"),
    (FRONT_OFFICE | INSPECTOR | APPLICANT, "issued", "site_rain"),
    (FRONT_OFFICE | INSPECTOR, "", "village_rain"),
    (FRONT_OFFICE | INSPECTOR, "rain", "strike_rain"),
    (FRONT_OFFICE | INSPECTOR, "storm", "confirm_storm gauge_storm set_storm_aside reopen_storm"),
    (STAFF, "", "storms"),
    (ADMIN, "", "settings_rain test_rain switch_rain"),
    (ZONING, "issued", "order_amendment close close_unbuilt close_transferred"),
    (NOBODY, "issued", "request_transfer"),
    (FRONT_OFFICE | APPLICANT, "kind of notice", "give_notice"),
    (FRONT_OFFICE, "notice", "strike_notice"),
    (ZONING, "change", "decide_change lift_order take_back_change correct_transfer"),
    (FRONT_OFFICE | APPLICANT, "change", "withdraw_change"),
    (ZONING | INSPECTOR, "issued", "inspect"),
    (ZONING | INSPECTOR, "", "round plan_round end_round"),
    (STAFF, "issued", "site_file"),
    (STAFF, "practice", "practice_file"),
    (STAFF, "page", "whole_sheet"),
    (ZONING | INSPECTOR, "visit", "strike_visit"),
    (ZONING | INSPECTOR | CLERK, "visit", "charge_visit"),
    (ZONING | INSPECTOR, "deficiency", "allow_time"),
    (FRONT_OFFICE | APPLICANT, "deficiency", "say_corrected"),
    (ADMIN, "", "settings_review_costs"),
    (STAFF | APPLICANT, "application", "review_costs"),
    (FRONT_OFFICE, "application", "ask_for_deposit decline_top_up send_cost_statement settle_review_costs"),
    (FRONT_OFFICE | ENGINEER, "application", "charge_invoice"),
    (CLERK, "application", "refund_deposit"),
    (FRONT_OFFICE, "deposit request", "correct_deposit_request"),
    (FRONT_OFFICE | ENGINEER, "invoice", "correct_invoice credit_invoice strike_cost_line"),
    (ZONING, "review", "demand_guarantee"),
    (STAFF | APPLICANT, "guarantee", "guarantee"),
    (FRONT_OFFICE, "guarantee", "receive_instrument pledge_instrument"),
    (FRONT_OFFICE, "instrument", "amend_instrument"),
    (ZONING, "guarantee", "release_guarantee notice_of_draw draw_guarantee"),
    (ZONING, "movement", "undo_movement"),
    (STAFF | APPLICANT, "agreement", "agreement agreement_draft"),
    (FRONT_OFFICE | APPLICANT, "agreement", "complete_agreement"),
    (ZONING, "agreement", "revise_agreement amend_agreement no_amendment"),
    (FRONT_OFFICE, "amendment", "record_amendment"),
    (ZONING, "amendment", "withdraw_amendment"),
    (ZONING, "practice", "keeper_stays"),
    (FRONT_OFFICE, "agreement", "sign_agreement record_agreement correct_recording"),
    (FRONT_OFFICE, "built", "add_practice"),
    (ZONING, "built", "hand_over"),
    (ZONING, "handover", "strike_handover"),
    (STAFF | APPLICANT, "practice", "practice"),
    (FRONT_OFFICE | INSPECTOR, "practice", "edit_practice"),
    (FRONT_OFFICE, "practice", "readdress_keeper"),
    (ZONING | INSPECTOR, "practice", "inspect_practice"),
    (STAFF, "", "appointments complaints"),
    (STAFF | APPLICANT, "issued", "site_placard"),
    (FRONT_OFFICE | INSPECTOR | APPLICANT, "issued", "ask_for_visit"),
    (FRONT_OFFICE | APPLICANT, "issued", "ask_for_final"),
    (FRONT_OFFICE | INSPECTOR, "issued", "plan_visit"),
    (STAFF, "appointment", "appointment"),
    (FRONT_OFFICE | INSPECTOR, "appointment", "set_visit_date phoned_about_visit record_visit_finding"),
    (FRONT_OFFICE | INSPECTOR, "appointment", "decline_visit cancel_visit restore_visit"),
    (FRONT_OFFICE | INSPECTOR | APPLICANT, "appointment", "change_visit_request withdraw_visit_request"),
    (FRONT_OFFICE | INSPECTOR, "complaint", "correct_complaint"),
    (ZONING | INSPECTOR, "complaint", "send_for_visit"),
    (FRONT_OFFICE, "practice", "file_report"),
    (ZONING | INSPECTOR, "practice", "schedule_reports"),
    (FRONT_OFFICE | INSPECTOR, "practice", "replace_keeper_link"),
    (STAFF | APPLICANT, "keeper's report", "keeper_report"),
    (FRONT_OFFICE, "keeper's report", "answer_report withdraw_report"),
    (ZONING | INSPECTOR, "keeper's report", "accept_report ask_about_report visit_after_report reopen_report"),
    (FRONT_OFFICE | INSPECTOR, "keeper's report", "strike_report restore_report"),
    (ANYONE, "keeper's link", "keeper_link"),
    (ANYONE, "linked practice", "link_file"),
    (ANYONE, "linked report", "link_answer link_withdraw"),
    (ANYONE, "linked filing", "link_receipt"),
    (STAFF, "", "checklists"),
    (ADMIN | ZONING | WORKS | ENGINEER, "kind of practice", "edit_checklist restore_checklist"),
    (ANYONE, "", "complain"),
    (ADMIN | CLERK, "", "settings_appeals"),
    (STAFF, "", "enforcement"),
    (STAFF, "year", "tax_roll tax_roll_pdf tax_roll_spreadsheet"),
    (STAFF, "complaint", "complaint complaint_photo"),
    (ZONING | INSPECTOR, "complaint", "close_complaint join_complaint"),
    (ZONING | INSPECTOR, "", "open_violation"),
    (ZONING | INSPECTOR, "project", "open_violation_on"),
    (STAFF | APPLICANT, "violation", "violation"),
    (STAFF, "violation", "worksheet"),
    (ZONING | INSPECTOR, "violation", "amend_violation add_evidence violation_corrected warn_verbally warn stop_work"),
    (FRONT_OFFICE | INSPECTOR, "violation", "add_responsible"),
    (ZONING, "violation", "dismiss_violation reopen_violation refer_violation violation_notice notice_of_intent"),
    (ZONING, "violation", "forewarn revoke"),
    (NOBODY, "violation", "notify"),
    (ZONING, "stormwater violation", "suspend"),
    (FRONT_OFFICE, "violation", "cite court_order"),
    (ZONING, "power", "authorize_work"),
    (STAFF | APPLICANT, "measure", "proof_of_service"),
    (FRONT_OFFICE | INSPECTOR, "measure", "serve"),
    (ZONING, "measure", "retract"),
    (FRONT_OFFICE | INSPECTOR, "service", "track strike_service"),
    (STAFF | APPLICANT, "abatement", "abatement"),
    (FRONT_OFFICE, "abatement", "add_cost levy"),
    (ZONING, "abatement", "cancel_work bill_work apply_guarantee"),
    (FRONT_OFFICE, "cost", "strike_cost"),
    (FRONT_OFFICE, "levy", "remove_levy"),
    (FRONT_OFFICE, "citation", "adjudge dismiss_citation reopen_citation pay_forfeiture"),
    (FRONT_OFFICE, "court payment", "strike_court_payment"),
    (FRONT_OFFICE, "court order", "court_order_ended"),
    (SIGNED_IN, "permitted project", "file_appeal"),
    (STAFF | APPLICANT, "appeal", "appeal appeal_decision"),
    (FRONT_OFFICE | APPLICANT, "appeal", "withdraw_appeal"),
    (FRONT_OFFICE, "appeal", "send_record set_hearing record_publication decide_appeal"),
    (ZONING, "appeal", "carry_out"),
    (FRONT_OFFICE | APPLICANT, "review", "request_variance"),
    (NOBODY, "variance", "decide_variance restore_variance take_back_variance"),
    (FRONT_OFFICE | APPLICANT, "variance", "withdraw_variance"),
    (FRONT_OFFICE, "appeal", "settle_appeal reinstate_appeal correct_appeal correct_decision"),
    (ZONING, "appeal", "undo_carry_out"),
    (FRONT_OFFICE, "citation", "correct_citation strike_citation"),
    (FRONT_OFFICE, "court order", "correct_court_order strike_court_order undo_court_order_end"),
    (FRONT_OFFICE | INSPECTOR, "violation", "correct_responsible identify_party"),
    (ZONING | INSPECTOR, "violation", "strike_evidence"),
    (ZONING, "violation", "withdraw_referral"),
    (ZONING | INSPECTOR, "measure", "strike_warning"),
    (FRONT_OFFICE | INSPECTOR, "service", "untrack"),
    (ZONING, "abatement", "withdraw_work_bill restore_work"),
    (ZONING | INSPECTOR, "complaint", "reopen_complaint"),
    (WORKING, "project", "order_packet"),
    (STAFF, "packet", "packet packet_pdf"),
]
# Where Black Earth gives a step to other offices.
BLACK_EARTH = [
    (CLERK, "", "enter_paper"),
    (CLERK | WORKS | ENGINEER, "", "open_project"),
    (CLERK | WORKS | ENGINEER, "project", "determine screening_letter preliminary_letter"),
    (CLERK, "review", "verify find_incomplete send_deficiencies issue take_back reissue"),
    (CLERK, "review", "record_informed correct_receipt correct_period"),
    (CLERK | APPLICANT, "review", "answer"),
    (WORKS | CLERK, "review", "send_back"),
    (WORKS, "review", "approve report_deficiencies ask_for_advice"),
    (WORKS | ENGINEER, "review", "add_comment comment_on_finding"),
    (WORKS | CLERK, "review", "place_stamp"),
    (NOBODY, "review", "request_information disapprove correct_late_entry correct_count require_more fee_in_lieu"),
    (CLERK | APPLICANT, "issued", "request_amendment request_transfer"),
    (NOBODY, "issued", "request_extension order_amendment log_entry site_rain"),
    (WORKS | ENGINEER | INSPECTOR, "issued", "inspect"),
    (WORKS | ENGINEER | INSPECTOR, "", "round plan_round end_round"),
    (WORKS | CLERK, "issued", "close"),
    (WORKS | CLERK, "review", "demand_guarantee"),
    (NOBODY, "", "village_rain"),
    (WORKS | ENGINEER | CLERK | INSPECTOR, "violation", "stop_work"),
    (CLERK, "violation", "notify"),
    (WORKS | ENGINEER | CLERK, "power", "authorize_work"),
    (NOBODY, "violation", "violation_notice notice_of_intent forewarn suspend revoke"),
    (CLERK, "appeal", "set_hearing decide_appeal"),
    (ENGINEER, "variance", "decide_variance take_back_variance"),
    (CLERK, "variance", "restore_variance"),
    (NOBODY, "", "settings_storms"),
]


def by_name(table):
    return {name: (allowed, about) for allowed, about, names in table for name in names.split()}


ROUTES = by_name(TABLE)
NARROWER_FOR_POST = {"review": ZONING, "revision": FRONT_OFFICE}
NOT_IN_A_PROJECT = {
    "",
    "person",
    "designation",
    "message",
    "rain",
    "storm",
    "year",
    "complaint",
    "report",
    "parcel",
    "party",
    "import",
    "import run",
    "bank deposit",
    "closing",
    "version",
    "fee",
    "processor's",
    "kind of practice",
}


def names(patterns):
    """The API takes no sign-in, and has a table of its own."""
    for pattern in (one for one in patterns if getattr(one, "namespace", "") != "api"):
        yield from names(pattern.url_patterns) if isinstance(pattern, URLResolver) else [pattern.name]


def test_the_table_has_every_route():
    assert sorted(names(get_resolver().url_patterns)) == sorted(ROUTES)


def after_issue(office):
    reviews = office.large()
    guarantee = office.secured(reviews[1], 5000)
    permit, built = office.permits(reviews)
    notice = office.tell(built, "completion")
    visit = office.inspect(permit, fault_due="2027-03-05")
    enter_village_rain(by=office.clerk, ended_at=visit.at, inches=Decimal(1))
    hand_over(
        built,
        by=office.zoning,
        contact=PAPER_APPLICANT,
        day=visit.day,
        authority="x",
        practices=[built.practices.get().pk],
    )
    office.record(built.review)
    amendment = amending.write(fresh(built.review.agreement), by=office.zoning, text="x", described_as="x")
    site_log.photo_tray(permit, "1", office.applicant).add(pdf_file(), kind=site_log.PHOTO, by=office.applicant)
    entry = site_log.enter(permit, by=office.applicant, kind="repair", repairs="x", token="1")
    foreman = name_to_crew(permit, by=office.applicant, name="x", email="foreman@example.org")
    report = file_report(built.practices.get(), Statement("x", visit.day), by=office.clerk)
    secret = built.keeper_links.get().secret
    return {
        "keeper's report": [report.pk],
        "keeper's link": [secret],
        "linked practice": [secret, report.practice_id],
        "linked report": [secret, report.pk],
        "linked filing": [secret, report.latest.pk],
        "kind of practice": ["wet_pond"],
        "amendment": [amendment.pk],
        "handover": [built.handovers.get().pk],
        "issued": [permit.pk],
        "built": [built.pk],
        "kind of notice": [permit.pk, "start"],
        "notice": [notice.pk],
        "log entry": [entry.pk],
        "log photo": [permit.pk, entry.photos.get().pk],
        "crew link": [foreman.get_absolute_url().split("/")[-2]],
        "change": [request_amendment(permit, by=office.applicant, text="More").pk],
        "rain": [Rainfall.objects.get().pk],
        "storm": [Storm.objects.create(began_at=visit.at, ended_at=visit.at, inches=1, state="waiting").pk],
        "visit": [visit.pk],
        "appointment": [ask(built, by=office.applicant, days=[day("2027-03-04")], contact="x", phone="x").pk],
        "deficiency": [visit.observations.first().pk],
        "guarantee": [guarantee.pk],
        "instrument": [guarantee.pk, guarantee.ledger[0].instrument_id],
        "movement": [guarantee.ledger[0].pk],
        "agreement": [built.review.agreement.pk],
        "practice": [built.practices.get().pk],
    }


def in_trouble(office, clock):
    permit, stormwater = office.permits()
    found, by, today = cases.violation(office, permit), office.zoning, day("2027-03-01")
    order = cases.ready_for_work(office, found)
    job = cases.billed(office, found, 100, due="2027-03-01")
    citation = court.cite(
        found, by=by, party=found.responsible[0].pk, number="1", issued_on=today, first_day=today, last_day=today
    )
    court.adjudge(citation, by=by, day=today, amount=Decimal(50))
    court.pay(citation, by=by, day=today, amount=Decimal(5))
    court.court_tray(found, by).add(pdf_file(), kind="court", by=by)
    injunction = court.record_order(found, by=by, kind="injunction", court="x", issued_on=today, terms="x")
    cases.decide(office, appeal := cases.appeal(office, order.paper), "affirmed")
    clock("2027-03-02 09:00")
    made = levy(job, by=by, parcel="615-0042-000", year=2027, amount=Decimal(100), resolution="x")
    return {
        "year": [2027],
        "complaint": [complain(address=None, place="x", text="x", photo=cases.photo()).pk],
        "violation": [found.pk],
        "stormwater violation": [cases.violation(office, stormwater).pk],
        "power": [found.pk, "work"],
        "measure": [order.pk],
        "service": [order.services.get().pk],
        "abatement": [job.pk],
        "cost": [job.account[0].pk],
        "levy": [made.pk],
        "citation": [citation.pk],
        "court payment": [citation.payments.get().pk],
        "court order": [injunction.pk],
        "permitted project": [permit.project_id],
        "appeal": [appeal.pk],
        "variance": [variance(office, office.large()[1]).pk],
        "packet": [Packet.objects.create(project=permit.project, reader="board", file=office.village.seal.name).pk],
    }


def variance(office, review):
    return request_variance(review, by=office.applicant, standard="tss", hardship="x", alternative="x")


def in_plan_room(office, review):
    sheet, by = sheet_of(review.plan_files[0], 1), office.engineer
    measuring.set_scale(review, [sheet], by=by, feet_a_point=1, how="x")
    page = [sheet.document.pk, 1]
    return {
        "comment": [add_comment(review, Remark(sheet, None, "general", "x"), by=by).pk],
        "commented file": [review.pk, sheet.document.pk],
        "measurement": [measuring.measure(review, sheet, by=by, kind="length", points=[(0, 0), (1, 1)]).pk],
        "recommendation": [review.advice.create(kind="approve", plan_version=1, by=by).pk],
        "tile": [*page, 0, 0, 0],
        "overlay": [*page, *page, 0, 0, 0],
    }


def at_the_processor(office, bill):
    paid = {"amount": 1, "day": day("2027-03-01")}
    claim = PaymentClaim.objects.create(bill=bill, payer="Test", **paid)
    file = ContentFile(b"Date,Amount\n3/1/2027,1", "report.csv")
    report = ProcessorReport.objects.create(pk=1, name=file.name, file=file, by=office.clerk, columns={"day": "Date"})
    report.rows.create(pk=1, line=2, status="paid", **paid)
    links = {"claim's bill": [bill.link_key], "claim's link": [bill.link_key, claim.pk]}
    return {"processor's": [1], "claim": [claim.pk], **links}


def subjects(office):
    Village.objects.update(seal=default_storage.save("seal", cases.photo()))
    approved, ended = office.in_review(), office.in_review()
    actions.approve(approved, by=office.zoning, judged=True)
    actions.disapprove(ended, by=office.zoning, items=["No"])
    draft = drafting.reapply(ended.project, by=office.applicant)
    review, (_, stormwater) = office.in_review(), office.large()
    large_draft = office.draft(**LARGE)
    require_more(stormwater, by=office.zoning, text="More", reason="Floods")
    project, application = review.project, review.application
    write_letter(project, project.applicant, by=office.clerk, subject="Hello", text="x")
    add_note(project, "Called", by=office.clerk)
    invitation = invite(project, "colleague@example.org", by=office.applicant)
    designate(office.zoning, office.works, first_day=day("2030-01-01"), last_day=None, authority="x", by=office.clerk)
    checkout = application.bill.checkouts.create(method="web_card", amount=1, convenience_fee=0, is_live=True)
    newcomer = invite_staff("New", "new@example.org", {"inspector"}, by=office.admin)
    return after_issue(office) | {
        **in_plan_room(office, review),
        **review_costs.lines_on(office, application),
        **at_the_processor(office, application.bill),
        "": [],
        "permit": [approved.number],
        "set-up link": set_up.link().split("/")[3:-1],
        "invitation link": invitation.get_absolute_url().split("/")[3:-1],
        "welcome link": welcome_link(newcomer).split("/")[3:-1],
        "calendar link": [make_key(office.clerk, "calendar", "Phone")],
        "own key": [office.clerk.keys.get().pk],
        "report": ["owed"],
        "version": ["current"],
        "bank deposit": [close_deposit(office).pk],
        "closing": [close_journal(day("2027-02-28"), by=office.clerk).pk],
        "parcel": [project.parcels.get().pk],
        "party": [project.applicant.pk],
        "import": [Import.objects.create(kind="permits", name="log.csv", by=office.clerk).pk],
        "import run": [ImportRun.objects.create(kind="permits", name="log.csv", stage="done").pk],
        "key": ["key"],
        "reset key": ["1", "key"],
        "person": [office.inspector.pk],
        "designation": [Designation.objects.get().pk],
        "message": [Message.objects.first().pk],
        "project": [project.pk],
        "member": [project.pk, office.applicant.pk],
        "invitation": [invitation.pk],
        "note": [project.history.get(code="project.note").pk],
        "own letter": [project.papers.get(title="Hello").pk],
        "application": [application.pk],
        "draft": [draft.pk],
        "section": [draft.pk, "site"],
        "upload": [Upload.objects.earliest("id").pk],
        "review": [review.pk],
        "revision": [review.pk, "figures-erosion-2-office"],
        ("revision", "applicant"): [review.pk, "figures-erosion-2"],
        "drainage": [large_draft.pk, "hydrology-stormwater"],
        "drainage table": [large_draft.pk, "hydrology-stormwater", "outlets"],
        "revised drainage": [stormwater.pk, "hydrology-stormwater-2-office"],
        ("revised drainage", "applicant"): [stormwater.pk, "hydrology-stormwater-2"],
        "revised table": [stormwater.pk, "hydrology-stormwater-2-office", "areas"],
        ("revised table", "applicant"): [stormwater.pk, "hydrology-stormwater-2", "areas"],
        "standard": [review.pk, "controls"],
        "stormwater": [stormwater.pk],
        "follow-up": [FollowUp.objects.create(review=review, kind="fee", text="Check the fee").pk],
        "requirement": [stormwater.requirements.get().pk],
        "letter": [office.on_paper().application.receipt.letters.get().pk],
        "fee": [office.village.fee_line("erosion", application.received_at.date()).pk],
        "bill": [application.bill_id],
        "bill's link": [application.bill.link_key],
        "checkout": [checkout.pk],
        "checkout's link": [application.bill.link_key, checkout.link_key],
        "pretend link": [checkout.link_key],
        "payment": [application.bill.standing_payments[0].pk],
        "paper": [application.receipt_id],
        "document": [application.documents.get().pk],
        "page": [application.documents.get().pk, 1],
        "deadline": [project.deadlines.first().pk],
    }


@contextmanager
def undone():
    with transaction.atomic():
        yield
        transaction.set_rollback(True)


def draw_nothing(template, context=None, request=None):
    return ""


def undrawn():
    return mock.patch.object(Template, "render", draw_nothing)


def wrongly_answered(office, routes, args, role):
    wrong, browser = [], office.browser(getattr(office, role, None))
    signed_in = deepcopy(browser.cookies)
    for name, (allowed, about) in routes.items():
        path = reverse(name, args=args.get((about, role)) or args[about])
        for method in "get", "post":
            expected = role in (NARROWER_FOR_POST.get(name, allowed) if method == "post" else allowed)
            # Each page is drawn once for each role that may open it. For the rest, the status says it all.
            with undone(), nullcontext() if expected and method == "get" else undrawn():
                response = getattr(browser, method)(path)
                browser.cookies = deepcopy(signed_in)
                status = response.status_code
            if status == 405:
                continue
            sent_to_sign_in = status == 302 and response.url.startswith("/accounts/login/?next=")
            admitted = not sent_to_sign_in and status not in (403, 404)
            hidden = role != "neighbor" or expected or about in NOT_IN_A_PROJECT or status == 404
            if admitted != expected and not (about == "key" and status == 404):  # The key is made up.
                wrong.append((name, method, status))
            elif not hidden:
                wrong.append((name, method, "a stranger learns that it exists"))
    return wrong


def test_each_route_admits_exactly_those_in_the_table(office, settings, clock, blank_pdfs, expected_errors):
    roles = sorted(ANYONE)
    expected_errors += ["Service Unavailable: /healthz/timer"]
    settings.ACCOUNT_RATE_LIMITS = False
    args = subjects(office) | in_trouble(office, clock)
    clock("2027-03-02 12:00")
    sweep()  # Or else each request would do it, and have it undone.
    assert {role: wrongly_answered(office, ROUTES, args, role) for role in roles} == {role: [] for role in roles}


def black_earths(black_earth):
    (review, stormwater), (permit, _) = black_earth.forwarded(), black_earth.permits()
    found = cases.violation(black_earth, permit)
    return {
        "": [],
        "project": [review.project_id],
        "review": [review.pk],
        "issued": [permit.pk],
        "violation": [found.pk],
        "power": [found.pk, "work"],
        "appeal": [cases.appeal(black_earth, permit.paper).pk],
        "variance": [variance(black_earth, stormwater).pk],
    }


def test_black_earth_gives_its_steps_to_its_own_offices(black_earth, blank_pdfs):
    args = black_earths(black_earth)
    found = {role: wrongly_answered(black_earth, by_name(BLACK_EARTH), args, role) for role in ANYONE}
    assert found == {role: [] for role in ANYONE}
