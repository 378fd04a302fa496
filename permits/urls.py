from django.urls import path

from permits.applications import applicant_views as drafts
from permits.applications import views as applications
from permits.issued import views as issued
from permits.review import views as review
from permits.review import workspace

MOVES = {
    "approve": review.Approve,
    "request-information": review.RequestInformation,
    "incomplete": review.FindIncomplete,
    "disapprove": review.Disapprove,
    "informed": review.RecordInformed,
    "take-back": review.TakeBack,
    "answer": review.Answer,
    "correct-late-entry": review.CorrectLateEntry,
    "correct-receipt": review.CorrectReceipt,
    "correct-count": review.CorrectCount,
    "reissue": review.Reissue,
}

urlpatterns = [
    path("public/application-form.pdf", applications.blank_form, name="blank_form"),
    path("public/permits/", issued.find_permit, name="find_permit"),
    path("public/permits/<number>/", issued.public_permit, name="public_permit"),
    path("apply/", drafts.start, name="apply"),
    path("applications/paper/", applications.EnterPaper.as_view(), name="enter_paper"),
    path("applications/<int:pk>/", applications.as_submitted, name="as_submitted"),
    path("applications/<int:pk>/submitted/", applications.submitted, name="submitted"),
    path("applications/<int:pk>/withdraw/", applications.Withdraw.as_view(), name="withdraw"),
    path("drafts/<int:pk>/", drafts.task_list, name="draft"),
    path("drafts/<int:pk>/files/", drafts.FilesPage.as_view(), name="draft_files"),
    path("drafts/<int:pk>/check/", drafts.CheckAnswers.as_view(), name="check_answers"),
    path("drafts/<int:pk>/delete/", drafts.Discard.as_view(), name="discard"),
    path("drafts/<int:pk>/<slug:section>/", drafts.SectionPage.as_view(), name="section"),
    path("projects/<int:pk>/reapply/", drafts.reapply, name="reapply"),
    path("projects/<int:pk>/paper/", applications.EnterPaperAgain.as_view(), name="enter_paper_again"),
    path("reviews/<int:pk>/", workspace.Workspace.as_view(), name="review"),
    path("reviews/<int:pk>/viewer/", workspace.viewer, name="viewer"),
    *(path(f"reviews/<int:pk>/{slug}/", page.as_view(), name=page.move.page) for slug, page in MOVES.items()),
]
