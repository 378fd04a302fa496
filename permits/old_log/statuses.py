"""The words that an old log uses for a permit's status, by what each means."""

WORDS = {
    "issued": ["issued", "active", "open", "approved", "in force", "current"],
    "closed": ["closed", "closed out", "complete", "completed", "final", "finaled", "finished"],
    "expired": ["expired", "lapsed"],
    "revoked": ["revoked"],
    "withdrawn": ["withdrawn", "cancelled", "canceled", "void", "voided", "abandoned"],
    "denied": ["denied", "disapproved", "rejected"],
}
