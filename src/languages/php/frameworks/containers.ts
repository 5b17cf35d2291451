import { each } from "../../toolkit/words.js";
import { methods } from "../prelude.js";

const TAKES_ITEMS = "@param callable(T): mixed $first";

const QUERIES = `where orWhere whereIn whereNotIn whereNull whereNotNull whereBetween whereDate whereColumn whereRaw
  whereKey whereNot whereHas orWhereHas whereDoesntHave whereBelongsTo whereRelation has doesntHave with without
  withCount withTrashed onlyTrashed withoutGlobalScopes withoutGlobalScope select addSelect selectRaw distinct join
  leftJoin orderBy orderByDesc orderByRaw latest oldest inRandomOrder groupBy having limit take skip offset scopes
  lockForUpdate query newQuery withPivot withTimestamps wherePivot`;

const FINDERS = `find findOrFail first firstOrFail firstWhere firstOrNew firstOrCreate updateOrCreate sole create
  forceCreate make newInstance`;

const LISTS = "get all findMany cursor lazy paginate simplePaginate cursorPaginate";

/** Laravel's and Doctrine's containers, for the prelude. A query also has the scopes of its model. A magic method leaves both open. */
export const CONTAINERS = `
/** @template T */ class Collection {
  /** @var T */ const __item = 0;
  ${methods("first last find firstWhere firstOrFail sole get pop shift pull current findFirst", "T", TAKES_ITEMS)}
  ${methods("filter reject each sortBy sortByDesc keyBy unique values reverse take slice merge concat where whereIn load all toArray items getCollection", "Collection<T>", TAKES_ITEMS)}
  ${methods("map flatMap", "Collection<U>", "@template U @param callable(T): U $first")}
  ${methods("mapWithKeys groupBy contains every some sum max min transform exists", "mixed", TAKES_ITEMS)}
}
${each("LazyCollection ArrayCollection LengthAwarePaginator Paginator", (name) => `/** @template T @extends Collection<T> */ class ${name} {}`)}
/** @template T @extends T */ class Builder {
  ${methods(`${QUERIES} when unless tap clone`, "Builder<T>")}
  ${methods(FINDERS, "T")}
  ${methods(LISTS, "Collection<T>")}
  ${methods("each", "bool", TAKES_ITEMS)}
  ${methods("chunk chunkById", "bool", "@param callable(Collection<T>): mixed $second")}
  ${methods("update delete forceDelete restore save insert count exists pluck value sum increment decrement attach detach sync __callStatic", "mixed")}
}
${each("Relation HasOne HasMany BelongsTo BelongsToMany MorphOne MorphMany MorphToMany HasManyThrough", (name) => `/** @template T @extends Builder<T> */ class ${name} {}`)}
class Model {
  ${methods(QUERIES, "Builder<static>")}
  ${methods(`${FINDERS} fill forceFill fresh refresh replicate load loadMissing`, "static")}
  ${methods(LISTS, "Collection<static>")}
  ${methods("save update delete forceDelete restore toArray count exists getKey getAttribute setAttribute __callStatic", "mixed")}
}
class User extends Model {} class Pivot extends Model {}
${methods("collect", "Collection<T>", "@template T @param T[] $first")}
${methods("tap optional", "T", "@template T @param T $first")}
`;
