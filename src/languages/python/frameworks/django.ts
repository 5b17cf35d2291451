import { member, moduleOf } from "../../expression.js";
import type { Project } from "../../modules.js";
import type { Framework, RouteFact } from "../../routing.js";
import { folderOf, inFolder } from "../../toolkit/folders.js";

export const DJANGO = "django";

export const URL_TABLE = "urlpatterns";

/** The calls that make one row of a URL table, and whether their path is a regular expression. */
export const ROWS = new Map([
  ["path", false],
  ["re_path", true],
  ["url", true],
]);

type Members = NonNullable<RouteFact["members"]>;

/** The methods of a class-based view, in Flask too. */
export const VIEW_MEMBERS: Members = ["get", "post", "put", "patch", "delete"].map((name) => ({
  name,
  method: name.toUpperCase(),
}));

/** What a router of Django REST Framework makes of a viewset. */
export const VIEWSET_MEMBERS: Members = [
  { name: "list", method: "GET" },
  { name: "create", method: "POST" },
  { name: "retrieve", method: "GET", path: "{pk}" },
  { name: "update", method: "PUT", path: "{pk}" },
  { name: "partial_update", method: "PATCH", path: "{pk}" },
  { name: "destroy", method: "DELETE", path: "{pk}" },
];

/** The handlers that a view gets from a library's base, by the name of that base. */
export const INHERITED: [RegExp, string][] = [
  [
    /^(?:Template|List|Filter|SingleTable|Detail|Redirect|\w*Archive\w*|DateDetail|Password\w+(?:Done|Complete))View$/,
    "get",
  ],
  [/^(?:Form|Create|Update|Login|Password(?:Change|Reset|ResetConfirm))View$/, "get post"],
  [/^DeleteView$/, "get post delete"],
  [/^(?:LogoutView|ObtainAuthToken|Token\w+View|(?:List)?CreateAPIView)$/, "post"],
  [/^(?:List|Retrieve)\w*APIView$/, "get"],
  [/^(?:Retrieve)?Update\w*APIView$/, "put patch"],
  [/^(?:Retrieve)?(?:Update)?DestroyAPIView$/, "delete"],
  [/^(?:(?:ReadOnly)?ModelViewSet|ListModelMixin)$/, "list"],
  [/^(?:(?:ReadOnly)?ModelViewSet|RetrieveModelMixin)$/, "retrieve"],
  [/^(?:ModelViewSet|CreateModelMixin)$/, "create"],
  [/^(?:ModelViewSet|UpdateModelMixin)$/, "update partial_update"],
  [/^(?:ModelViewSet|DestroyModelMixin)$/, "destroy"],
];

/** The bases that take their policies from the `REST_FRAMEWORK` setting. */
export const REST_VIEW = /APIView$|ViewSet$/;

/** Each is an attribute of a view, a decorator, a keyword of `@action`, and `DEFAULT_…` in the settings. */
export const POLICIES = ["authentication_classes", "permission_classes", "throttle_classes"];

/** Attributes of a view that list decorators, in Flask, and those that tell a mixin what to require. */
export const DECORATOR_LISTS = ["decorators", "method_decorators"];
export const REQUIREMENTS = ["permission_required", "required_scopes"];

/** The methods of a view that every request passes, and that may refuse it. */
export const GATES = new Set(["dispatch", "dispatch_request", "initial", "test_func", "check_permissions"]);

/** The method of a view whose body lists the permission classes for a request. */
export const CHOOSES_PERMISSIONS = "get_permissions";

/** The decorators that let only some methods through. Those with none take a list. */
export const METHOD_DECORATORS = new Map([
  ["require_GET", ["GET"]],
  ["require_POST", ["POST"]],
  ["require_safe", ["GET"]],
  ["require_http_methods", []],
  ["api_view", ["GET"]],
]);

/** Matches the settings that name classes and functions in strings. */
export const SETTINGS = /\b(?:MIDDLEWARE(?:_CLASSES)?|REST_FRAMEWORK|ROOT_URLCONF)\b/;

export const django: Framework = {
  name: DJANGO,
  packages: ["django", "Django", "rest_framework"],
  declares: /\burlpatterns\b|\b(?:re_)?path\(\s*[rf]?["']|outer\w*\.register\(/,
  wires: new RegExp(String.raw`\burlpatterns\b|\binclude\(|outer\w*\.registry\b|${SETTINGS.source}`),
  middlewareMethods: `__call__ dispatch process_request process_view process_response process_exception has_permission
    has_object_permission authenticate allow_request test_func`.split(/\s+/),
  viewMethods:
    /^(?:get|post|put|patch|delete|list|create|retrieve|update|partial_update|destroy|dispatch|setup|initial|test_func|form_(?:in)?valid|perform_\w+|filter_queryset|get_(?:queryset|object|context_data|permissions|serializer\w*|form\w*|initial|success_url|redirect_url))$/,
  conventions: {
    paths: /(?:^|\/)urls\.py$/,
    wiringPaths: /(?:^|\/)urls\.py$/,
    claims: isUnnamedRoot,
    factsOf: () => [{ kind: "mount", offset: 0, router: DJANGO, child: member(moduleOf(".urls"), URL_TABLE) }],
  },
};

/** Where no setting names the root table, it is the one beside the settings. */
function isUnnamedRoot(path: string, project: Project): boolean {
  const settings = inFolder(folderOf(path), "settings");
  const beside = project.sources.filter((other) => other === `${settings}.py` || other.startsWith(`${settings}/`));
  const namesRoot = (other: string): boolean =>
    project.mentions(other, "ROOT_URLCONF") && /ROOT_URLCONF\s*=\s*["']/.test(project.text(other));
  return beside.some((other) => project.mentions(other, "MIDDLEWARE")) && !project.sources.some(namesRoot);
}
