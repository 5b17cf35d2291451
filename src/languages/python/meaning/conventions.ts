import type { Conventions } from "../../meaning.js";

// Django, Celery and Alembic find these by their place within an application.
const FOUND_IN_APPLICATION = /^(.*?(?:^|\/)(?:models|admin|apps|tasks))(?:\.py$|\/)/;
const FOUND_BY_PATH =
  /(?:^|\/)(?:management\/commands\/|templatetags\/|migrations\/|(?:__main__|wsgi|asgi|manage|sitecustomize|gunicorn\.conf)\.py$)/;

export const CONVENTIONS: Conventions = {
  spellsOwnName: /\b(?:self\.__class__|type\(self\)|cls)\.__(?:qual)?name__/,
  basesSeeSubclasses: true,
  spellsName: /§\.__(?:qual)?name__/,
  plainBases: /^(?:object|ABC|Generic|Protocol|NamedTuple|TypedDict|BaseModel|(?:Int|Str)?Enum)$/,
  names: /^__\w+__$|^(?:Meta|Config|urlpatterns|app_name|application|lambda_handler|handler[45]\d\d)$/,
  placeOf: (path) => (FOUND_BY_PATH.test(path) ? path : (FOUND_IN_APPLICATION.exec(path)?.[1] ?? "")),
  readsNamesIn: /(?:^|\/)(?:\w*settings\w*(?:\/\w+)?|celeryconfig|gunicorn\.conf|wsgi|asgi|conf)\.py$/,
  ownPlace: /\b__file__\b/,
  decoratorsSeeModule: true,
  routesInOrder: true,
  reexportsIn: /(?:^|\/)__init__\.py$/,
  typeImportsUnchecked: true,
};
