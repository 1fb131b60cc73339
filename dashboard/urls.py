from django.contrib.auth import views as auth
from django.contrib.messages.views import SuccessMessageMixin
from django.urls import include, path
from django.views.decorators.csrf import csrf_exempt
from django.views.i18n import set_language

from accounts.models import Role
from dashboard.access import requires
from dashboard.checking import views as checking

choose_password = auth.PasswordResetConfirmView.as_view(
    template_name="accounts/choose_password.html",
    post_reset_login=True,
    post_reset_login_backend="django.contrib.auth.backends.ModelBackend",
    success_url="/desk/",
)


class ChangePassword(SuccessMessageMixin, auth.PasswordChangeView):
    template_name = "accounts/change_password.html"
    success_url = "/desk/"
    success_message = "Your password is changed."


urlpatterns = [
    path("", checking.home, name="home"),
    path("checks/<slug:public_id>/", checking.check_page, name="check"),
    path("answers/", include("dashboard.answers.urls")),
    path("desk/password/", requires(Role.CHECKER)(ChangePassword.as_view()), name="password"),
    path("desk/", include("dashboard.desk.urls")),
    path("desk/", include("dashboard.governance.urls")),
    path("desk/", include("dashboard.publishing.urls")),
    path("", include("dashboard.public.urls")),
    # It only sets a language cookie, and a token would put a cookie on every public page.
    path("language/", csrf_exempt(set_language), name="language"),
    path("sign-in/", auth.LoginView.as_view(template_name="accounts/sign_in.html"), name="sign-in"),
    path("sign-out/", auth.LogoutView.as_view(), name="sign-out"),
    path("welcome/<uidb64>/<token>/", choose_password, name="welcome"),
]
