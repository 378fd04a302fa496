"""One set of settings for both ways to run. docs/configuring.md lists the environment variables."""

from importlib.metadata import distribution
from pathlib import Path

import django_stubs_ext
import environ
from django.utils.functional import lazy

from ordinances import wisconsin
from siltline.data_folder import secret_key

django_stubs_ext.monkeypatch()
env = environ.Env()

PACKAGE = Path(__file__).resolve().parent
INSTALLED = (PACKAGE / "templates").is_dir()  # A wheel carries templates and static files inside the package.
if INSTALLED:
    ASSETS = PACKAGE
    _DEFAULT_DATA_DIR = Path("~/.siltline")
else:
    ASSETS = PACKAGE.parent
    _DEFAULT_DATA_DIR = ASSETS / "data"

DEMO: bool = env.bool("SILTLINE_DEMO", False)
DATA_DIR = Path(env.str("SILTLINE_DATA_DIR", "") or _DEFAULT_DATA_DIR).expanduser().resolve()
DATABASE_URL: str = env.str("DATABASE_URL", "")
REDIS_URL: str = env.str("REDIS_URL", "")
BACKUP_DIR = Path(env.str("SILTLINE_BACKUP_DIR", "") or DATA_DIR / "backups")
if DEMO:
    # The demo must never touch a real village's documents, database, queue or backups.
    DATA_DIR = DATA_DIR / "demo"
    DATABASE_URL = ""
    REDIS_URL = ""
    BACKUP_DIR = DATA_DIR / "backups"
SWEEP_SECONDS: float = env.float("SILTLINE_SWEEP_SECONDS", 60)
MICROSOFT_AUTHORITY: str = env.str("SILTLINE_MICROSOFT_AUTHORITY", "https://login.microsoftonline.com")
RAIN_SERVICE: str = env.str("SILTLINE_RAIN_SERVICE", "https://mesonet.agron.iastate.edu").rstrip("/")
FORECAST_SERVICE: str = env.str("SILTLINE_FORECAST_SERVICE", "https://api.weather.gov").rstrip("/")
RAIN_TIMEOUT_SECONDS: float = env.float("SILTLINE_RAIN_TIMEOUT_SECONDS", 15)
STRIPE_API: str = env.str("SILTLINE_STRIPE_API", "https://api.stripe.com").rstrip("/")
STRIPE_TIMEOUT_SECONDS: float = 10

DEBUG = False
SECRET_KEY = env.str("SILTLINE_SECRET_KEY", "") or lazy(secret_key, str)(DATA_DIR)
HOSTS: list[str] = [host.strip() for host in env.list("SILTLINE_HOSTS", default=[])]
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]", *HOSTS]
BEHIND_TLS_PROXY: bool = env.bool("SILTLINE_BEHIND_TLS_PROXY", False)
if BEHIND_TLS_PROXY:
    SECURE_SSL_REDIRECT = True
    SECURE_REDIRECT_EXEMPT = ["^healthz"]
    SECURE_HSTS_SECONDS = 365 * 24 * 3600
    SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = True
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True
    ALLAUTH_TRUSTED_PROXY_COUNT = 1

INSTALLED_APPS = [
    "siltline",
    "reports",
    "desk",
    "enforcement",
    "inspections",
    "permits",
    "records",
    "accounts",
    "ui",
    "allauth",
    "allauth.account",
    "allauth.mfa",
    "django_htmx",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django.forms",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "siltline.static_files.CompressedStaticFilesMiddleware",
    "records.security.SecurityPolicyMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "records.village.middleware.VillageMiddleware",
    "records.admission.AdmissionMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "accounts.signing_in.SignInRequiredMiddleware",
    "records.security.GatesMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "allauth.account.middleware.AccountMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
]
ROOT_URLCONF = "siltline.urls"
CSRF_FAILURE_VIEW = "accounts.signing_in.csrf_failure"

if DATABASE_URL:
    _database = env.db_url_config(DATABASE_URL) | {"CONN_HEALTH_CHECKS": True}
    _database["ENGINE"] = _database["ENGINE"].replace("django.db.backends.postgresql", "siltline.database.postgresql")
else:
    _database = {
        "ENGINE": "siltline.database.sqlite",
        "NAME": DATA_DIR / "siltline.sqlite3",
        "OPTIONS": {
            "transaction_mode": "IMMEDIATE",
            "timeout": 120,
            "cached_statements": 1000,  # One action can run more different queries than the default keeps.
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
        },
    }
_database["CONN_MAX_AGE"] = 3600  # A new connection reads the schema, and prepares each statement, afresh.
DATABASES = {"default": _database}
# Rate limits are counted here, so that every process shares them and they need no Redis.
CACHES = {
    "default": {
        "BACKEND": "django.core.cache.backends.db.DatabaseCache",
        "LOCATION": "cache",
        "OPTIONS": {"MAX_ENTRIES": 100_000},
    }
}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSETS / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "builtins": ["ui.templatetags.ui"],
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "records.village.middleware.village_context",
                "desk.navigation.navigation",
            ],
        },
    },
    {
        "NAME": "papers",
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSETS / "templates"],
        "OPTIONS": {
            "builtins": ["ui.templatetags.ui"],
            "loaders": [("records.papers.strict_templates.Loader", ["django.template.loaders.filesystem.Loader"])],
        },
    },
    {
        "NAME": "text",
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSETS / "templates"],
        "OPTIONS": {"autoescape": False, "builtins": ["ui.templatetags.ui"]},
    },
]
FORM_RENDERER = "ui.forms.Renderer"

STATIC_URL = "/static/"
# django-leaflet is installed only for its copy of Leaflet, so it is not an app.
LEAFLET = Path(str(distribution("django-leaflet").locate_file("leaflet/static/leaflet")))
STATICFILES_DIRS = [ASSETS / "static", ("leaflet", LEAFLET)]
WHITENOISE_USE_FINDERS = True  # A handful of files, so there is nothing to collect.

MEDIA_ROOT = DATA_DIR / "documents"
PREVIEW_DIR = DATA_DIR / "previews"
FILE_UPLOAD_TEMP_DIR = DATA_DIR / "incoming"  # On the documents' disk, so that keeping an upload is a rename.
FILE_UPLOAD_HANDLERS = ["records.documents.receiving.ToDisk"]
FILE_UPLOAD_PERMISSIONS = 0o600
MAX_UPLOAD_BYTES = 250 * 1024 * 1024
APPLICANT_QUOTA_BYTES = int(env.float("SILTLINE_APPLICANT_QUOTA_GB", 2) * 2**30)
STRANGER_QUOTA_BYTES = int(env.float("SILTLINE_STRANGER_QUOTA_GB", 1) * 2**30)
STAFF_QUOTA_BYTES = int(env.float("SILTLINE_STAFF_QUOTA_GB", 100) * 2**30)


AUTH_USER_MODEL = "accounts.User"
AUTHENTICATION_BACKENDS = ["allauth.account.auth_backends.AuthenticationBackend"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator", "OPTIONS": {"min_length": 10}},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
LOGIN_REDIRECT_URL = "start"
ACCOUNT_ADAPTER = "records.mail.accounts.AccountAdapter"
ACCOUNT_FORMS = {
    "login": "accounts.forms.SignInForm",
    "signup": "accounts.forms.RegistrationForm",
}
ACCOUNT_LOGIN_METHODS = {"email"}
ACCOUNT_SIGNUP_FIELDS = ["email*", "password1*"]
ACCOUNT_USER_MODEL_USERNAME_FIELD = None
ACCOUNT_EMAIL_VERIFICATION = "mandatory"
ACCOUNT_LOGIN_ON_EMAIL_CONFIRMATION = True
ACCOUNT_CHANGE_EMAIL = True
ACCOUNT_SESSION_REMEMBER = True
ACCOUNT_RATE_LIMITS = {"public_form": "60/m/ip"}  # Beside allauth's own, for signing in, registering and resetting.
MFA_ADAPTER = "accounts.second_step.SealingAdapter"
SESSION_ENGINE = "siltline.database.sessions"
SESSION_SERIALIZER = "accounts.second_step.SessionSerializer"
MFA_SUPPORTED_TYPES = ["totp", "recovery_codes"]
MFA_TOTP_ISSUER = "Siltline"
MFA_TOTP_TOLERANCE = 1

LANGUAGE_CODE = "en-us"
USE_I18N = False
TIME_ZONE = wisconsin.TIME_ZONE.key
USE_TZ = True

# Redis only carries nudges. Losing one delays work until the next beat, so a request never waits for it.
CELERY_BROKER_URL = REDIS_URL
CELERY_TASK_IGNORE_RESULT = True
CELERY_TASK_PUBLISH_RETRY = False
CELERY_BROKER_CONNECTION_RETRY_ON_STARTUP = True
CELERY_BROKER_CONNECTION_MAX_RETRIES = None
# Putting unfinished nudges back into a Redis that has gone away can end the worker.
CELERY_BROKER_TRANSPORT_OPTIONS = {"ack_emulation": False}
# A worker that is given no --queues serves both.
CELERY_TASK_QUEUES: dict[str, dict[str, str]] = {"celery": {}, "long": {"exchange": "long", "routing_key": "long"}}
CELERY_TASK_ROUTES = ["records.tasks.route"]
CELERY_WORKER_PREFETCH_MULTIPLIER = 1
CELERY_BEAT_SCHEDULE_FILENAME = str(DATA_DIR / "beat-schedule")
CELERY_BEAT_SCHEDULE = {
    "tick": {"task": "records.tasks.tick", "schedule": SWEEP_SECONDS, "options": {"expires": 5 * SWEEP_SECONDS}}
}

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"format": "{asctime} {levelname} {name}: {message}", "style": "{"}},
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {
        "django": {"handlers": [], "level": "ERROR"},
        "fontTools": {"level": "ERROR"},
        "waitress.queue": {"level": "ERROR"},
    },
}
