"""Every setting that an office may change is a WENBAN_* variable: see docs/settings.md."""

from datetime import timedelta
from pathlib import Path
from urllib.parse import urlsplit

import environ
from django.conf import global_settings
from django.core.exceptions import ImproperlyConfigured

from chatbot.home import open_folder, open_home, secret_key
from chatbot.security.configuration import networks, origins
from chatbot.server import services

env = environ.Env()
env.prefix = "WENBAN_"

HOME = open_home(env.str("HOME", "~/.wenban"))
# What every host must see alike: the stored files and the secret key.
SHARED = open_folder(env.str("SHARED", "") or str(HOME))
PACKAGE = Path(__file__).parent
# A wheel carries templates and static files inside the package; a checkout has them beside it.
ASSETS = PACKAGE if (PACKAGE / "templates").is_dir() else PACKAGE.parent

DEBUG = env.bool("DEBUG", False)
SECRET_KEY = env.str("SECRET_KEY", "") or secret_key(SHARED)
# The address at which citizens reach this site. Empty means the address of the request.
PUBLIC_URL = env.str("PUBLIC_URL", "")
ALLOWED_HOSTS = env.list("ALLOWED_HOSTS", default=["localhost", "127.0.0.1", "[::1]"])
if (_public := urlsplit(PUBLIC_URL)).hostname:
    ALLOWED_HOSTS.append(_public.hostname)
    CSRF_TRUSTED_ORIGINS = [f"{_public.scheme}://{_public.netloc}"]
TRUSTED_PROXIES = networks("WENBAN_TRUSTED_PROXIES", env.list("TRUSTED_PROXIES", default=[]))
# Other sites that may show the widget, and whose pages may call the open APIs.
ALLOWED_ORIGINS = origins("WENBAN_ALLOWED_ORIGINS", env.list("ALLOWED_ORIGINS", default=[]))
CORS_ALLOWED_ORIGINS = ALLOWED_ORIGINS
CORS_URLS_REGEX = r"^/(api/v1/(?!admin/)|v1/)"
# OpenAI's clients send headers of their own. The star does not cover Authorization.
CORS_ALLOW_HEADERS = ["*", "authorization"]

if env.bool("HTTPS", _public.scheme == "https"):
    SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = True
    # Whoever forges this header gains nothing but a page of their own without TLS.
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_HSTS_SECONDS = 365 * 24 * 3600
    SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = True

AUTO_TRAIN = env.bool("AUTO_TRAIN", True)
ENCODER = env.str("ENCODER", "google-bert/bert-base-chinese")
COMMENTS_ENCODER = env.str("COMMENTS_ENCODER", ENCODER)
# Another office's letters, which the comment retriever learns from first.
COMMENTS_PRETRAINING = env.str("COMMENTS_PRETRAINING", "")
# Labelled events in the form of the Chinese Emergency Corpus, which routing learns from besides its own.
EVENT_CORPUS = env.str("EVENT_CORPUS", "")
LTP_MODEL = env.str("LTP_MODEL", "")
SPACY_MODEL = env.str("SPACY_MODEL", "")

# An OpenAI-compatible server that writes training questions. With none, no text leaves the machine.
LLM_URL = env.str("LLM_URL", "")
LLM_MODEL = env.str("LLM_MODEL", "")
LLM_KEY = env.str("LLM_KEY", "")
LLM_TIMEOUT = env.float("LLM_TIMEOUT", 60)

KIOSK_IDLE_SECONDS = env.int("KIOSK_IDLE_SECONDS", 90)

RATE_LIMIT = env.bool("RATE_LIMIT", True)
CHAT_PER_MINUTE = env.int("CHAT_PER_MINUTE", 30)
ADDRESS_PER_MINUTE = env.int("ADDRESS_PER_MINUTE", 600)
TICKETS_PER_HOUR = env.int("TICKETS_PER_HOUR", 60)
TICKET_WORKING_DAYS = env.int("TICKET_WORKING_DAYS", 5)

KEEP_DAYS = env.int("KEEP_DAYS", 180)
# Someone who writes 0 may mean "for ever", and would lose every chat.
if not 1 <= KEEP_DAYS <= 36500:
    raise ImproperlyConfigured("WENBAN_KEEP_DAYS must be from 1 to 36500.")

# The share of confident answers that staff are asked to check.
REVIEW_SAMPLE = env.float("REVIEW_SAMPLE", 0.02)

# The graph of incident reports, beside the guide's.
INCIDENTS = env.bool("INCIDENTS", False)

INSTALLED_APPS = [
    "unfold",
    # chatbot/urls.py loads the admin modules, which no command needs.
    "django.contrib.admin.apps.SimpleAdminConfig",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "axes",
    # Installed, it serves the API page's scripts itself, and not from a CDN.
    "ninja",
    "chatbot.api",
    "chatbot.chat",
    "chatbot.desk.review",
    "chatbot.desk.reports",
    "chatbot.desk.replies",
    "chatbot.desk.letters",
    "chatbot.desk.tickets",
    "chatbot.desk.routing",
    "chatbot.explorer",
    "chatbot.fusion",
    "chatbot.guides",
    "chatbot.ops",
    "chatbot.incidents",
    "chatbot.security",
    "chatbot.prose",
    "chatbot.server",
    "chatbot.training",
    "chatbot.training.augmentation",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "chatbot.security.policy.policy_middleware",
    "chatbot.server.static_files.CompressingWhiteNoise",
    "corsheaders.middleware.CorsMiddleware",
    "chatbot.chat.language.language_middleware",
    "chatbot.security.requests.RateLimitMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "axes.middleware.AxesMiddleware",
]
UNFOLD = {
    "SITE_TITLE": "问办",
    "SITE_HEADER": "问办",
    "SITE_ICON": "/static/chat/logo.svg",
    "COLORS": lambda request: {},
    "STYLES": ["/static/security/unfold.css"],
    "SCRIPTS": ["/static/security/unfold.js"],
    "DASHBOARD_CALLBACK": "chatbot.guides.admin.overview.overview",
    "SIDEBAR": {"navigation": "chatbot.guides.admin.navigation.sidebar"},
}
LOGIN_REDIRECT_URL = "admin:index"
ROOT_URLCONF = "chatbot.urls"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSETS / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ]
        },
    }
]

# With none of these, one host needs no other service: see docs/deployment.md.
DATABASE_URL = services.address(env, "DATABASE_URL")
REDIS_URL = services.address(env, "REDIS_URL")
NEO4J_URL = services.address(env, "NEO4J_URL")
WEB_PROCESSES = env.int("WEB_PROCESSES", 1)
# Whether `serve` starts a worker beside it.
OWN_WORKER = env.bool("OWN_WORKER", True)
# Questions that a web process holds at once. More are told that it is busy.
MAX_WAITING = env.int("MAX_WAITING", 64)
DATABASES = {"default": services.database(DATABASE_URL, HOME)}
CACHES = {"default": services.cache(REDIS_URL)}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

AUTHENTICATION_BACKENDS = ["axes.backends.AxesStandaloneBackend", "django.contrib.auth.backends.ModelBackend"]
AXES_FAILURE_LIMIT = 5
AXES_COOLOFF_TIME = timedelta(minutes=15)
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]
AXES_USERNAME_CALLABLE = "chatbot.security.login.counted_name"
AXES_CLIENT_IP_CALLABLE = "chatbot.security.addresses.address_of"
AXES_LOCKOUT_CALLABLE = "chatbot.security.login.locked_out"
AXES_RESET_ON_SUCCESS = AXES_DISABLE_ACCESS_LOG = True
AXES_RESET_COOL_OFF_ON_FAILURE_DURING_LOCKOUT = AXES_ENABLE_ADMIN = False
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("MinimumLength", "CommonPassword", "NumericPassword")
]

LANGUAGE_CODE = "zh-hans"
LANGUAGES = [("zh-hans", "简体中文"), ("en", "English")]
LOCALE_PATHS = [PACKAGE / "locale"]
TIME_ZONE = env.str("TIME_ZONE", "Asia/Shanghai")

MEDIA_ROOT = SHARED / "files"
STORAGES = global_settings.STORAGES | {"default": {"BACKEND": "chatbot.server.storage.DurableStorage"}}
STATIC_URL = "/static/"
STATICFILES_DIRS = [ASSETS / "static"]
WHITENOISE_USE_FINDERS = True

# /metrics exists only with a token, and answers only to it.
METRICS_TOKEN = env.str("METRICS_TOKEN", "")
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "plain": {
            "class": "logging.Formatter" if DEBUG else "chatbot.ops.logs.PrivateFormatter",
            "format": "%(asctime)s %(levelname)s %(name)s: %(message)s",
        }
    },
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {
        "chatbot.access": {"level": "INFO" if env.bool("ACCESS_LOG", False) else "WARNING"},
        # Started by hand, uvicorn brings handlers of its own, which print addresses and exceptions whole.
        "uvicorn": {"handlers": [], "propagate": True},
        "uvicorn.access": {"handlers": [], "level": "WARNING"},
    },
}
