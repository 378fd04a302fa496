"""The plan room's routes."""

from django.urls import path

from permits.plan_room import advising, comment_pages, measure_pages, stamp_pages
from permits.plan_room.comparing import comparison_page
from permits.plan_room.marked_up import marked_up
from permits.plan_room.room import plan_room
from records.move_page import Pages, routes

REVIEW: Pages = {
    "comments/new": comment_pages.AddComment,
    "scale": measure_pages.SetScale,
    "measurements/new": measure_pages.Measure,
    "stamp": stamp_pages.PlaceStamp,
    "stamp/remove": stamp_pages.LiftStamp,
    "ask-for-recommendation": advising.AskForAdvice,
    "recommend": advising.Recommend,
}
COMMENT: Pages = {
    "edit": comment_pages.EditComment,
    "remove": comment_pages.RemoveComment,
    "close": comment_pages.CloseComment,
    "undo-closing": comment_pages.UncloseComment,
    "reopen": comment_pages.ReopenComment,
}

urlpatterns = [
    path("reviews/<int:pk>/plan-room/", plan_room, name="plan_room"),
    path("reviews/<int:pk>/compare/", comparison_page, name="compare_plans"),
    path("reviews/<int:pk>/marked-up/<int:file>/", marked_up, name="marked_up"),
    path("comments/<int:pk>/newest/", comment_pages.on_newest, name="comment_on_newest"),
    path("comments/<int:pk>/clipping/", comment_pages.clipping, name="comment_clipping"),
    *routes("reviews", REVIEW),
    *routes("comments", COMMENT),
    *routes("measurements", {"remove": measure_pages.RemoveMeasurement}),
    *routes("recommendations", {"withdraw": advising.WithdrawAdvice}),
]
