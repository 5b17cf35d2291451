import type * as t from "@babel/types";
import { ANY_MEMBER, call, type Expr, ITEM_MEMBER, instance, OUTSIDE, UNKNOWN } from "../../expression.js";
import type { Extractor } from "../extract/extractor.js";
import { fieldsOf } from "../extract/members.js";
import { inside, type Place, typeKey } from "../extract/place.js";
import { childrenOf, isNamed, keyName, startOf } from "../syntax/nodes.js";
import { GUARDED } from "./narrowing.js";
import { readTypeMembers } from "./type-members.js";
import { anyOf, arrayOf, awaited, functionOf, isOpaque, itemAt, itemOf, listOf, merged } from "./values.js";

type TypeArguments = t.TSTypeParameterInstantiation | t.TypeParameterInstantiation | null | undefined;

const same = (type: Expr): Expr => type;

/** The standard utility types, as far as they decide which members a value has. */
const UTILITIES = new Map<string, (type: Expr) => Expr>([
  ...["Partial", "Required", "Readonly", "NonNullable", "NoInfer", "Pick", "Omit", "Exclude", "Extract"].map(
    (name) => [name, same] as const,
  ),
  ["Awaited", awaited],
  ["ReturnType", (type) => call(type)],
  ["InstanceType", (type) => call(type)],
  ["Parameters", (of) => listOf([0, 1, 2].map((index) => ({ op: "parameter", of, index })))],
]);

/** Turns a type into the value that it describes. */
export class Types {
  constructor(private readonly x: Extractor) {}

  annotationOf(node: t.Node, place: Place): Expr | undefined {
    return "typeAnnotation" in node && node.typeAnnotation ? this.read(node.typeAnnotation, place) : undefined;
  }

  /** Of a variable or field, by its annotation or its comment. */
  declaredFor(node: t.Node, place: Place): Expr | undefined {
    return this.annotationOf(node, place) ?? this.x.jsDoc.typeOf(node, place);
  }

  /** Undefined for `as const`. */
  ofCast({ typeAnnotation: type }: { typeAnnotation: t.Node }, place: Place): Expr | undefined {
    return type.type === "TSTypeReference" && isNamed(type.typeName, "const") ? undefined : this.read(type, place);
  }

  /** A parameter that takes `void` may be left out. */
  mayBeVoid(node: t.Node): boolean {
    if (node.type === "TSUnionType") return node.types.some((type) => this.mayBeVoid(type));
    if (node.type === "TSVoidKeyword") return true;
    return "typeAnnotation" in node && node.typeAnnotation ? this.mayBeVoid(node.typeAnnotation) : false;
  }

  arguments(node: { typeParameters?: TypeArguments; typeArguments?: TypeArguments }, place: Place): Expr[] | undefined {
    return (node.typeParameters ?? node.typeArguments)?.params.map((type) => this.read(type, place));
  }

  /** Declares them in the place's scope. */
  parameters(node: t.Node | null | undefined, place: Place): string[] | undefined {
    if (node?.type !== "TSTypeParameterDeclaration" && node?.type !== "TypeParameterDeclaration") return undefined;
    const generics = node.params.map((parameter) => this.declareGeneric(parameter.name, place));
    node.params.forEach((parameter, position) => {
      const constraint = parameter.type === "TSTypeParameter" ? parameter.constraint : parameter.bound;
      const bounds = [constraint, parameter.default].flatMap((bound) => (bound ? this.read(bound, place) : []));
      (generics[position] as (typeof generics)[number]).bound = bounds.find((bound) => !isOpaque(bound));
    });
    return node.params.map(({ name }) => name);
  }

  /** An interface or alias inside a function. */
  local(node: t.TSInterfaceDeclaration | t.TSTypeAliasDeclaration, outer: Place): Expr {
    const place = inside(outer);
    this.parameters(node.typeParameters, place);
    if (node.type === "TSTypeAliasDeclaration") return this.read(node.typeAnnotation, place);
    return this.record(
      node.body.body,
      place,
      node.extends?.map((base) => this.heritage(base, place)),
    );
  }

  heritage(node: t.TSExpressionWithTypeArguments, place: Place): Expr {
    return this.reference(node.expression, this.arguments(node, place), place, "inherit");
  }

  read(node: t.Node, place: Place): Expr {
    switch (node.type) {
      case "TSTypeAnnotation":
      case "TSParenthesizedType":
      case "TSOptionalType":
      case "TypeAnnotation":
      case "NullableTypeAnnotation":
        return this.read(node.typeAnnotation, place);
      case "TSTypeReference":
        return this.reference(node.typeName, this.arguments(node, place), place, "type");
      case "GenericTypeAnnotation":
        return node.id.type === "Identifier"
          ? this.reference(node.id, this.arguments(node, place), place, "type")
          : UNKNOWN;
      case "TSAnyKeyword":
      case "TSUnknownKeyword":
      case "TSObjectKeyword":
        return UNKNOWN;
      case "TSArrayType":
      case "ArrayTypeAnnotation":
        return arrayOf(this.read(node.elementType, place));
      case "TSUnionType":
        return anyOf(node.types.map((type) => this.read(type, place)));
      case "TSIntersectionType":
        return merged(node.types.map((type) => this.read(type, place)));
      case "TSTypeLiteral":
        return this.record(node.members, place);
      case "TSFunctionType":
      case "TSConstructorType":
        return functionOf(this.x.functions.read(node, place, { receiver: place.receiver }).signature);
      case "TSThisType":
        return place.receiver.self;
      case "TSLiteralType":
        return OUTSIDE;
      default:
        return node.type.endsWith("Keyword") ? OUTSIDE : this.derived(node, place);
    }
  }

  /** Types that are worked out from other types or from values. */
  private derived(node: t.Node, place: Place): Expr {
    switch (node.type) {
      case "TSTupleType":
        return listOf(node.elementTypes.map((type) => this.read(type, place)));
      case "TSNamedTupleMember":
        return this.read(node.elementType, place);
      case "TSRestType":
        return itemOf(this.read(node.typeAnnotation, place));
      case "TSTypeOperator": {
        const operand = this.read(node.typeAnnotation, place);
        return node.operator === "readonly" ? operand : OUTSIDE;
      }
      case "TSTypeQuery":
        this.arguments(node, place);
        if (node.exprName.type === "TSImportType") return this.imported(node.exprName);
        return this.x.expressions.use(node.exprName, place, "type");
      case "TSImportType":
        return instance(this.imported(node), this.arguments(node, place));
      case "TSIndexedAccessType":
        return this.indexed(node, place);
      case "TSTypePredicate":
        if (!node.typeAnnotation) return OUTSIDE;
        return { op: "record", fields: new Map([[GUARDED, this.read(node.typeAnnotation, place)]]) };
      case "TSConditionalType": {
        const inner = inside(place);
        this.read(node.checkType, place);
        this.read(node.extendsType, inner);
        return anyOf([this.read(node.trueType, inner), this.read(node.falseType, place)]);
      }
      case "TSInferType":
        place.scope.declare(typeKey(node.typeParameter.name), UNKNOWN);
        return UNKNOWN;
      case "TSMappedType":
        return this.mapped(node, inside(place));
      default:
        for (const child of childrenOf(node)) this.read(child, place);
        return UNKNOWN;
    }
  }

  private reference(name: t.TSEntityName, args: Expr[] | undefined, place: Place, use: "type" | "inherit"): Expr {
    if (name.type === "Identifier") {
      const local = place.scope.find(typeKey(name.name));
      if (local) return local;
      const utility = args?.[0] && !this.x.declarations.isDeclared(name.name) && UTILITIES.get(name.name);
      if (utility) return utility(args[0] as Expr);
      // A parameter may share its name with a type, and a local class is both a type and a value.
      const value = place.scope.find(name.name);
      if (value && !this.x.declarations.isDeclared(name.name)) return instance(value, args);
      return instance(this.x.refer(use, this.x.name(name.name, place), startOf(name)), args);
    }
    return instance(this.x.expressions.use(name, place, use), args);
  }

  private record(members: readonly t.TSTypeElement[], place: Place, rest?: Expr[]): Expr {
    const fields = new Map<string, Expr>();
    readTypeMembers(this.x, members, place, fieldsOf(fields));
    return { op: "record", fields, rest };
  }

  private imported(node: t.TSImportType): Expr {
    const select = (name: t.TSEntityName | null | undefined): Expr => {
      if (!name) return this.x.linkage.loaded(node.argument.value, node);
      const last = name.type === "Identifier" ? name : name.right;
      return this.x.expressions.named(select(name.type === "Identifier" ? null : name.left), last.name, last, "type");
    };
    return select(node.qualifier);
  }

  private indexed(node: t.TSIndexedAccessType, place: Place): Expr {
    const owner = this.read(node.objectType, place);
    this.read(node.indexType, place);
    const key = node.indexType.type === "TSLiteralType" ? keyName(node.indexType.literal) : undefined;
    return key === undefined ? itemOf(owner) : itemAt(owner, key);
  }

  /** `{ [K in keyof T]: … }` mostly keeps the members of `T`. */
  private mapped(node: t.TSMappedType, place: Place): Expr {
    const { name, constraint } = node.typeParameter;
    const isKeyof = constraint?.type === "TSTypeOperator" && constraint.operator === "keyof";
    const source = constraint ? this.read(isKeyof ? constraint.typeAnnotation : constraint, place) : UNKNOWN;
    place.scope.declare(typeKey(name), OUTSIDE);
    if (node.nameType) this.read(node.nameType, place);
    const item = node.typeAnnotation ? this.read(node.typeAnnotation, place) : UNKNOWN;
    const keepsMembers = isKeyof && node.typeAnnotation?.type === "TSIndexedAccessType";
    return {
      op: "record",
      fields: new Map([
        [ITEM_MEMBER, item],
        [ANY_MEMBER, item],
      ]),
      rest: keepsMembers ? [source] : [],
    };
  }

  private declareGeneric(name: string, place: Place): Extract<Expr, { op: "generic" }> {
    const generic = { op: "generic", name } as const;
    place.scope.declare(typeKey(name), generic);
    return generic;
  }
}
