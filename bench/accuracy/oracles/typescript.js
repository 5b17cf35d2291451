// Asks the TypeScript checker what each call, tagged template, decorator and JSX element leads to.
//
// All tracked TypeScript and JavaScript forms one program, and each file's imports resolve by its nearest
// tsconfig.json. Nothing is installed or built, so a call on a package's type is unresolved.
//
// A target is a function or method with a name, declared outside any function: at the top level, or in a
// namespace, a class, an interface, a type alias or a variable's object literal. Closures and the members of
// anonymous types are not symbols, so calls of them are left out, as are the scripts of Vue and Svelte files.
import { readFileSync } from "node:fs";
import { isBuiltin } from "node:module";
import { dirname, join, relative } from "node:path";
import ts from "typescript6";
import { trackedFiles } from "../tracked-files.js";

const EXTENSIONS = [".ts", ".tsx", ".mts", ".cts", ".js", ".jsx", ".mjs", ".cjs"];

const OPTIONS = {
  allowJs: true,
  allowImportingTsExtensions: true,
  experimentalDecorators: true,
  jsx: ts.JsxEmit.Preserve,
  module: ts.ModuleKind.Preserve,
  moduleDetection: ts.ModuleDetectionKind.Force,
  moduleResolution: ts.ModuleResolutionKind.Bundler,
  noEmit: true,
  strict: true,
  target: ts.ScriptTarget.ESNext,
  types: [],
};

const HOLDERS = new Set(
  `SourceFile ModuleBlock ModuleDeclaration ClassDeclaration ClassExpression InterfaceDeclaration TypeAliasDeclaration
   TypeLiteral IntersectionType VariableStatement VariableDeclarationList VariableDeclaration ObjectLiteralExpression
   PropertyAssignment AsExpression SatisfiesExpression ExportAssignment ExpressionStatement BinaryExpression`
    .split(/\s+/)
    .map((kind) => ts.SyntaxKind[kind]),
);

function createProgram(clone, files) {
  const configs = new Map();
  const optionsFor = (file) => {
    const path = ts.findConfigFile(dirname(file), ts.sys.fileExists);
    if (!path?.startsWith(clone)) return OPTIONS;
    if (!configs.has(path)) {
      const host = { ...ts.sys, readDirectory: () => [], onUnRecoverableConfigFileDiagnostic() {} };
      const { paths, baseUrl, pathsBasePath } = ts.getParsedCommandLineOfConfigFile(path, {}, host)?.options ?? {};
      configs.set(path, { ...OPTIONS, paths, baseUrl, pathsBasePath });
    }
    return configs.get(path);
  };
  const host = ts.createCompilerHost(OPTIONS, true);
  host.resolveModuleNameLiterals = (literals, file) =>
    literals.map(({ text }) => ts.resolveModuleName(text, file, optionsFor(file), ts.sys));
  return ts.createProgram(
    files.map((file) => join(clone, file)),
    OPTIONS,
    host,
  );
}

function calleeOf(node) {
  if (ts.isCallExpression(node) || ts.isDecorator(node)) return node.expression;
  if (ts.isTaggedTemplateExpression(node)) return node.tag;
  return ts.isJsxOpeningLikeElement(node) ? node.tagName : undefined;
}

function lastName(node) {
  if (ts.isNonNullExpression(node) || ts.isParenthesizedExpression(node)) return lastName(node.expression);
  if (ts.isPropertyAccessExpression(node)) return node.name;
  if (ts.isElementAccessExpression(node)) return ts.isStringLiteral(node.argumentExpression) && node.argumentExpression;
  return ts.isIdentifier(node) && node;
}

function isFunctionValue(node) {
  if (
    node &&
    (ts.isAssertionExpression(node) || ts.isSatisfiesExpression(node) || ts.isParenthesizedExpression(node))
  ) {
    return isFunctionValue(node.expression);
  }
  return Boolean(node && (ts.isArrowFunction(node) || ts.isFunctionExpression(node)));
}

function isFunction(node) {
  if (ts.isFunctionDeclaration(node) || ts.isMethodDeclaration(node) || ts.isMethodSignature(node)) return true;
  if (ts.isExportAssignment(node)) return isFunctionValue(node.expression);
  if (ts.isPropertyAccessExpression(node)) return isFunctionValue(node.parent.right);
  return isFunctionValue(node.initializer ?? node.right);
}

function isSymbol(node) {
  for (let holder = node.parent; holder; holder = holder.parent) {
    if (!HOLDERS.has(holder.kind)) return false;
    if (ts.isTypeLiteralNode(holder) && ts.isVariableDeclaration(holder.parent)) return false;
  }
  return true;
}

class Oracle {
  constructor(clone, files, packageNames) {
    this.clone = clone;
    this.packageNames = packageNames;
    this.program = createProgram(clone, files);
    this.checker = this.program.getTypeChecker();
  }

  sitesIn(file) {
    const source = this.program.getSourceFile(join(this.clone, file));
    const lineOf = (node) => source.getLineAndCharacterOfPosition(node.getStart()).line + 1;
    const sites = [];
    const visit = (node) => {
      const callee = calleeOf(node);
      const name = callee && lastName(callee);
      if (name)
        sites.push({ file, line: lineOf(name), startLine: lineOf(node), name: name.text, ...this.resolve(name) });
      ts.forEachChild(node, visit);
    };
    if (source) visit(source);
    return sites;
  }

  resolve(name) {
    const borrowed = /^(?:call|apply)$/.test(name.text) && name.parent.expression && lastName(name.parent.expression);
    const declarations = this.declarationsOf(name);
    if (declarations.length === 0) return this.isFromPackage(name) ? { targets: [] } : {};
    const behind = this.functionsBehind(name);
    // `const { save } = store` and `{ save }` hand a function on under its own name.
    const handedOn = behind.filter((target) => target.name === name.text || declarations.some(ts.isBindingElement));
    const targets = [...this.describe(declarations), ...handedOn];
    return { targets, tolerated: [...behind, ...(borrowed ? this.describe(this.declarationsOf(borrowed)) : [])] };
  }

  declarationsOf(name) {
    const symbol = this.checker.getSymbolAtLocation(name);
    const isAlias = symbol && symbol.flags & ts.SymbolFlags.Alias;
    return (isAlias ? this.checker.getAliasedSymbol(symbol) : symbol)?.declarations ?? [];
  }

  /** The functions that the type of the name was declared by. */
  functionsBehind(name) {
    const type = this.checker.getNonNullableType(this.checker.getTypeAtLocation(name));
    const declarations = (type.isUnion() ? type.types : [type]).flatMap((part) => part.symbol?.declarations ?? []);
    return this.describe(declarations.map((node) => (isFunctionValue(node) ? node.parent : node)));
  }

  describe(declarations) {
    return declarations
      .filter((node) => isFunction(node) && isSymbol(node))
      .map((node) => ({
        file: relative(this.clone, node.getSourceFile().fileName),
        name: ts.getNameOfDeclaration(node)?.text ?? "default",
      }))
      .filter(({ file }) => !file.startsWith(".."));
  }

  /** A name imported from a package that is not in the clone leads to none of its functions, installed or not. */
  isFromPackage(name) {
    const root =
      ts.isPropertyAccessExpression(name.parent) && name.parent.name === name ? name.parent.expression : name;
    const declaration = ts.isIdentifier(root) && this.checker.getSymbolAtLocation(root)?.declarations?.[0];
    const specifier = declaration && ts.findAncestor(declaration, ts.isImportDeclaration)?.moduleSpecifier.text;
    const packageName = specifier && /^(?:@[\w.-]+\/)?\w[\w.:-]*/.exec(specifier)?.[0];
    return Boolean(packageName && (isBuiltin(specifier) || this.packageNames.isOutside(packageName)));
  }
}

function readPackageNames(clone) {
  const manifests = trackedFiles(clone, "package.json").map(
    (file) => ts.parseConfigFileTextToJson(file, readFileSync(join(clone, file), "utf8")).config ?? {},
  );
  const own = new Set(manifests.map(({ name }) => name));
  const needed = new Set(manifests.flatMap((json) => Object.keys({ ...json.dependencies, ...json.devDependencies })));
  return { isOutside: (name) => needed.has(name) && !own.has(name) };
}

export function analyse(clone) {
  const files = EXTENSIONS.flatMap((extension) => trackedFiles(clone, extension)).sort();
  const oracle = new Oracle(clone, files, readPackageNames(clone));
  return { toolchain: `TypeScript ${ts.version}`, files, sites: files.flatMap((file) => oracle.sitesIn(file)) };
}

export function isConstructor(symbol) {
  return symbol.name === "constructor";
}
