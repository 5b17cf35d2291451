import { describe, expect, it } from "vitest";
import { routesServedBy } from "../../../src/graph/routes/routes.js";
import { commitCodebase } from "../../support/codebase.js";
import { callersIn, routesIn } from "../../support/routes.js";

const FASTAPI = {
  "deps.py": `from typing import Annotated
from fastapi import APIRouter, Depends
def current_user(): ...
CurrentUser = Annotated[dict, Depends(current_user)]
def admin(user: CurrentUser): ...
class Settings:
    API: str = "/api"
settings = Settings()
class Staff(APIRouter):
    def __init__(self, prefix=""):
        super().__init__(prefix=prefix, dependencies=[Depends(admin)])
`,
  "loans.py": `from fastapi import APIRouter, Depends, Security
from deps import CurrentUser, Staff, current_user
router = APIRouter(prefix="/loans")
staff = Staff(prefix="/staff")
@router.get("/{id}", dependencies=[Depends(limit(5))])
def show(id: int, user: CurrentUser): ...
@router.post("")
def create(user=Security(current_user, scopes=["write"])): ...
class Base:
    tenant: str = Depends(tenant_of)
class Desk(Base):
    @staff.delete("/desk")
    def close(self): ...
`,
  "main.py": `from fastapi import FastAPI
import loans
from deps import settings
def attach(app):
    for router in (loans.router, loans.staff):
        app.include_router(router, prefix=f"{settings.API}/v1")
def create() -> FastAPI:
    app = FastAPI()
    app.add_middleware(Inner, size=1)
    app.add_middleware(Outer)
    attach(app)
    return app
`,
};

const FLASK = {
  "pages.py": `from flask import Blueprint
from flask.views import MethodView
bp = Blueprint("pages", __name__, url_prefix="/old")
@bp.before_request
def load(): ...
@too_late
@bp.route("/edit", methods=["GET", "POST"])
@role("editor")
def edit(): ...
class Notes(MethodView):
    decorators = [login_required]
    def put(self): ...
bp.add_url_rule("/notes", view_func=Notes.as_view("notes"))
`,
  "app.py": `from flask import Flask
class Desk(Flask): ...
def create_app():
    app = Desk(__name__)
    app.get("/up")(cached(ping))
    from pages import bp as pages
    app.register_blueprint(pages, url_prefix="/pages")
`,
};

const SETTINGS = 'MIDDLEWARE = ["desk.audit.Audit"]\n';

const DJANGO = {
  "desk/__init__.py": "",
  "desk/settings.py": `${SETTINGS}ROOT_URLCONF = "desk.urls"\n`,
  "desk/audit.py": "class Audit:\n    def __call__(self, request): ...\n",
  "desk/urls.py": `from django.urls import include, path
urlpatterns = [path("loans/", include("desk.loans"))]
`,
  "desk/loans.py": `from django.urls import include, path, re_path
from . import views
extra = [path("pay/", csrf_exempt(views.pay))]
urlpatterns = [path("", views.Loans.as_view()), path("<int:id>/", include(extra))]
urlpatterns += [re_path(r"^(?P<year>[0-9]{4})/edit\\.html$", views.edit)]
`,
  "desk/views.py": `from django.views.generic import ListView, View
@permission_required("pay")
@require_POST
def pay(request): ...
class Private(LoginRequiredMixin, View):
    @method_decorator(never_cache)
    def dispatch(self, request): ...
class Loans(Private, ListView):
    def get_queryset(self): ...
    def post(self, request): ...
class Edit(View):
    def get(self, request): ...
edit = login_required(Edit.as_view())
`,
};

const REST = {
  "settings.py": `ROOT_URLCONF = "urls"
REST_FRAMEWORK = {"DEFAULT_PERMISSION_CLASSES": ["rest_framework.permissions.IsAuthenticated"]}
`,
  "urls.py": `from django.urls import include, path
from rest_framework import routers
import views
router = routers.DefaultRouter()
router.register(r"books", views.Books)
router.register("tags", views.Tags, basename="tag")
urlpatterns = [path("api/", include(router.urls)), path("ping", views.ping), path("me", views.me)]
`,
  "views.py": `from rest_framework import mixins, viewsets
class Staff:
    permission_classes = [IsStaff | IsOwner]
class Books(viewsets.ReadOnlyModelViewSet):
    lookup_field = "isbn"
    @action(detail=True, methods=["post"], url_path="lend-out", permission_classes=[CanLend])
    def lend(self, request): ...
class Tags(Staff, mixins.CreateModelMixin, viewsets.GenericViewSet): ...
@api_view(["GET"])
@permission_classes([])
def ping(request): ...
@api_view()
def me(request): ...
`,
};

describe("Python's routes", () => {
  it("joins FastAPI's routers, with every dependency in effect", async () => {
    expect(await routesIn(FASTAPI)).toEqual([
      "DELETE /api/v1/staff/desk [Outer, Inner(size=1), current_user, admin, tenant_of] -> Desk.close",
      "GET /api/v1/loans/{id} [Outer, Inner(size=1), limit(5), current_user] -> show",
      'POST /api/v1/loans [Outer, Inner(size=1), current_user(scopes=["write"])] -> create',
    ]);
  });

  it("joins Flask's blueprints, and leaves out a decorator above the route's", async () => {
    expect(await routesIn(FLASK)).toEqual([
      'GET /pages/edit [load, role("editor")] -> edit',
      "GET /up [cached]",
      'POST /pages/edit [load, role("editor")] -> edit',
      "PUT /pages/notes [load, login_required] -> Notes.put",
    ]);
  });

  it.each([
    ["that the settings name", DJANGO],
    ["beside the settings", { ...DJANGO, "desk/settings.py": SETTINGS }],
  ])("joins Django's tables from the root %s", async (_, files) => {
    expect(await routesIn(files)).toEqual([
      "GET /loans [desk.audit.Audit, LoginRequiredMixin, never_cache, dispatch] -> Loans",
      "GET /loans/<year>/edit.html [desk.audit.Audit, login_required] -> Edit.get",
      "POST /loans [desk.audit.Audit, LoginRequiredMixin, never_cache, dispatch] -> Loans.post",
      'POST /loans/<int:id>/pay [desk.audit.Audit, csrf_exempt, permission_required("pay"), require_POST] -> pay',
    ]);
  });

  it("reads viewsets and actions, each with its nearest permission classes", async () => {
    expect(await routesIn(REST)).toEqual([
      "GET /api/books [rest_framework.permissions.IsAuthenticated] -> Books",
      "GET /api/books/{isbn} [rest_framework.permissions.IsAuthenticated] -> Books",
      "GET /me [rest_framework.permissions.IsAuthenticated] -> me",
      "GET /ping -> ping",
      "POST /api/books/{isbn}/lend-out [CanLend] -> Books.lend",
      "POST /api/tags [IsStaff(IsStaff | IsOwner), IsOwner(IsStaff | IsOwner)] -> Tags",
    ]);
  });

  it.each([
    ["Loans.post", ["POST /loans"]],
    ["Loans.get_queryset", ["GET /loans", "POST /loans"]],
    ["Edit.get", ["GET /loans/<year>/edit.html"]],
  ])("finds the routes on which Django calls %s", async (name, expected) => {
    const codebase = await (await commitCodebase(DJANGO))();
    const methods = codebase.file("desk/views.py")?.symbols.filter((it) => it.qualifiedName === name) ?? [];
    expect(methods.flatMap((method) => routesServedBy(codebase, method)).map((route) => route.name)).toEqual(expected);
  });

  it.each([
    [DJANGO, "desk/audit.py#Audit.__call__", "desk/loans.py#ANY /pay"],
    [FASTAPI, "deps.py#current_user", "loans.py#GET /loans/{id}"],
  ])("gives middleware its routes as callers, %#", async (files, id, route) => {
    const { onDemand, inWholeGraph } = await callersIn(files, id);
    expect(onDemand).toContain(route);
    expect(inWholeGraph.sort()).toEqual(onDemand.sort());
  });
});
