import { describe } from "vitest";
import { testEdits } from "./support.js";

describe("Django", () => {
  const files = {
    "shop/urls.py": `from django.urls import path
from . import views
urlpatterns = [path("bill/", views.bill), path("notes/", views.Notes.as_view()), path("api/", views.Api.as_view())]
`,
    "shop/views.py": `from rest_framework.views import APIView

@login_required
@require_POST
def bill(request):
    if not request.user.is_staff:
        raise Http404
    return render(request)

class Notes(LoginRequiredMixin, ListView):
    model = Note

class Api(APIView):
    permission_classes = [IsAuthenticated, IsOwner]
    def get(self, request):
        return 1

def inner_circle(view):
    if is_admin():
        return view
    else:
        if wants_json():
            abort(403)
        else:
            return redirect("/login")

@inner_circle
@permission_required("shop.export")
def unrouted(request):
    return 2
`,
  };
  testEdits(files, [
    ["a decorator goes", "lost", ["@login_required\n", ""]],
    ["a check that hides the page goes", "lost", ["    if not request.user.is_staff:\n        raise Http404\n", ""]],
    ["a mixin goes", "lost", ["LoginRequiredMixin, ", ""]],
    ["a permission class goes", "lost", [", IsOwner", ""]],
    ["anyone is allowed", "exempted", ["IsAuthenticated, IsOwner", "AllowAny"]],
    ["CSRF is switched off", "exempted", ["@require_POST", "@csrf_exempt\n@require_POST"]],
    ["a view of no known route loses its decorator", "lost", ['@permission_required("shop.export")\n', ""]],
    ["a decorator with two ways to refuse goes", "lost", ["@inner_circle\n", ""]],
    ["its permission changes", "changed", ["shop.export", "shop.view"]],
    ["a decorator moves to the URL table", "", ["@login_required\n", ""], ["views.bill", "login_required(views.bill)"]],
    ["a decorator that is no guard goes", "", ["@require_POST\n", ""]],
  ]);
});

describe("FastAPI", () => {
  const files = {
    "app.py": `from fastapi import FastAPI, Depends
app = FastAPI()

def visitor(token: str):
    if not token:
        raise HTTPException(status_code=401)

def boss(user = Depends(visitor)):
    if not user.is_admin:
        raise HTTPException(status_code=403)

@app.get("/me")
def me(who = Depends(visitor), db = Depends(get_db)):
    checks.can_manage()
    return 1

@app.get("/all", dependencies=[Depends(visitor), Depends(boss)])
def everyone():
    try:
        verify_token(token)
    except Expired:
        raise HTTPException(status_code=401)
    return 2
`,
  };
  testEdits(files, [
    ["a dependency goes", "lost", ["who = Depends(visitor), ", ""]],
    ["a call that can only refuse goes", "lost", ["    checks.can_manage()\n", ""]],
    [
      "a dependency moves to the application",
      "",
      ["who = Depends(visitor), ", ""],
      ["FastAPI()", "FastAPI(dependencies=[Depends(visitor)])"],
    ],
    ["a dependency that another includes goes", "", ["[Depends(visitor), ", "["]],
    [
      "a failure is no longer caught",
      "",
      [
        "    try:\n        verify_token(token)\n    except Expired:\n        raise HTTPException(status_code=401)\n",
        "    verify_token(token)\n",
      ],
    ],
    ["the database goes", "", [", db = Depends(get_db)", ""]],
  ]);
});

describe("Go", () => {
  const ADMIN = '\tif !isAdminUser(r) {\n\t\thttp.Error(w, "no", http.StatusForbidden)\n\t\treturn\n\t}\n';
  const files = {
    "go.mod": "module shop\n",
    "main.go": `package main
import "net/http"
func main() {
	mux := http.NewServeMux()
	mux.HandleFunc("GET /users", users)
	mux.Handle("GET /bills", withUser(http.HandlerFunc(bills)))
	http.ListenAndServe(":80", mux)
}
func withUser(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if userID(r) == 0 {
			w.WriteHeader(401)
			return
		}
		next.ServeHTTP(w, r)
	})
}
func users(w http.ResponseWriter, r *http.Request) {
${ADMIN}	list(w)
}
func bills(w http.ResponseWriter, r *http.Request) {
	if bill == nil || bill.UserID != userID(r) { http.NotFound(w, r); return }
	if err := checkOwner(r); err != nil {
		fail(w, err)
		return
	}
	purge(r)
}
func checkOwner(r *http.Request) error {
	if owner(r) != userID(r) {
		return ErrForbidden
	}
	return nil
}
func purge(r *http.Request) error {
	if role(r) != "root" { return ErrPermissionDenied }
	return wipe()
}
`,
  };
  const middleware = `func adminOnly(next http.HandlerFunc) http.HandlerFunc {\nreturn func(w http.ResponseWriter, r *http.Request) {\n${ADMIN}next(w, r)\n}\n}\nfunc bills(`;
  const ROOT = 'if role(r) != "root" { return ErrPermissionDenied }\n';
  testEdits(files, [
    ["a check goes", "lost", [ADMIN, ""]],
    ["an owner's check that answers 404 goes", "lost", [" || bill.UserID != userID(r)", ""]],
    ["a wrapper goes", "lost", ["withUser(http.HandlerFunc(bills))", "http.HandlerFunc(bills)"]],
    [
      "a helper's call goes",
      "lost",
      ["\tif err := checkOwner(r); err != nil {\n\t\tfail(w, err)\n\t\treturn\n\t}\n", ""],
    ],
    ["a service loses its check", "lost", [ROOT, ""]],
    [
      "the check moves to its only caller",
      "",
      [ROOT, ""],
      ["\tpurge(r)\n", 'if role(r) != "root" { w.WriteHeader(403); return }\npurge(r)\n'],
    ],
    [
      "a check becomes middleware",
      "",
      [ADMIN, ""],
      ["func bills(", middleware],
      ['/users", users', '/users", adminOnly(users)'],
    ],
    ["work that checks for itself goes", "", ["\tpurge(r)\n", ""]],
  ]);
});

describe("a refusal after the way in", () => {
  const refusal = "    raise PermissionDenied\n";
  testEdits({ "a.py": `def enter(user):\n    if user.is_staff:\n        return 1\n${refusal}` }, [
    ["it is logged first", "", [refusal, `    count(user)\n${refusal}`]],
    ["it goes", "lost", [refusal, "    return 1\n"]],
  ]);
});
