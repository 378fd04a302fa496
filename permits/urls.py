from django.urls import path

from permits.applications import applicant_views as drafts
from permits.applications import views as applications
from permits.issued import views as issued
from permits.plans import views as plans
from permits.review import correction_views as corrections
from permits.review import decision_views as decisions
from permits.review import views as review
from permits.review import workspace
from permits.screening import views as screening
from permits.screening.questionnaire import questionnaire

MOVES: dict[str, type[review.MovePage]] = {
    "verify": decisions.Verify,
    "approve": decisions.Approve,
    "request-information": decisions.RequestInformation,
    "deficiencies": decisions.ReportDeficiencies,
    "incomplete": decisions.FindIncomplete,
    "disapprove": decisions.Disapprove,
    "deficiency-notice": decisions.SendDeficiencies,
    "recording": decisions.RecordRecording,
    "issue": decisions.Issue,
    "send-back": decisions.SendBack,
    "standards/<slug:standard>": plans.MakeFinding,
    "stricter": plans.RequireMore,
    "fee-in-lieu": plans.AgreeFeeInLieu,
    "informed": review.RecordInformed,
    "take-back": review.TakeBack,
    "answer": review.Answer,
    "correct-late-entry": corrections.CorrectLateEntry,
    "correct-receipt": corrections.CorrectReceipt,
    "correct-count": corrections.CorrectCount,
    "reissue": corrections.Reissue,
}

urlpatterns = [
    path("public/application-form.pdf", applications.blank_form, name="blank_form"),
    path("public/permits/", issued.find_permit, name="find_permit"),
    path("public/permits/<number>/", issued.public_permit, name="public_permit"),
    path("public/do-i-need-a-permit/", questionnaire, name="questionnaire"),
    path("public/rules/", screening.rules_in_force, name="rules"),
    path("projects/new/", screening.OpenProject.as_view(), name="open_project"),
    path("projects/<int:pk>/screening-letter/", screening.IssueScreeningLetter.as_view(), name="screening_letter"),
    path("projects/<int:pk>/determination/", screening.Determine.as_view(), name="determine"),
    path(
        "projects/<int:pk>/preliminary-review/", screening.IssuePreliminaryLetter.as_view(), name="preliminary_letter"
    ),
    path("apply/", drafts.start, name="apply"),
    path("applications/paper/", applications.EnterPaper.as_view(), name="enter_paper"),
    path("applications/<int:pk>/", applications.as_submitted, name="as_submitted"),
    path("applications/<int:pk>/submitted/", applications.submitted, name="submitted"),
    path("applications/<int:pk>/withdraw/", applications.Withdraw.as_view(), name="withdraw"),
    path("drafts/<int:pk>/", drafts.task_list, name="draft"),
    path("drafts/<int:pk>/files/", drafts.FilesPage.as_view(), name="draft_files"),
    path("drafts/<int:pk>/check/", drafts.CheckAnswers.as_view(), name="check_answers"),
    path("drafts/<int:pk>/delete/", drafts.Discard.as_view(), name="discard"),
    path("drafts/<int:pk>/<slug:section>/", drafts.DraftSection.as_view(), name="section"),
    path("projects/<int:pk>/reapply/", drafts.reapply, name="reapply"),
    path("projects/<int:pk>/paper/", applications.EnterPaperAgain.as_view(), name="enter_paper_again"),
    path("reviews/<int:pk>/", workspace.Workspace.as_view(), name="review"),
    path("reviews/<int:pk>/viewer/", workspace.viewer, name="viewer"),
    path("reviews/<int:pk>/plan/", plans.plan, name="plan"),
    path("reviews/<int:pk>/revision/", plans.Revision.as_view(), name="revision"),
    path("reviews/<int:pk>/revision/<slug:section>/", plans.RevisionSection.as_view(), name="revision_section"),
    path("requirements/<int:pk>/withdraw/", plans.WithdrawRequirement.as_view(), name="withdraw_requirement"),
    *(path(f"reviews/<int:pk>/{slug}/", page.as_view(), name=page.move.page) for slug, page in MOVES.items()),
]
