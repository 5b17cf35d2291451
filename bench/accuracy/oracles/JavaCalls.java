// Prints what javac binds each call to, for the files listed on standard input. It compiles in
// memory, with annotation processing off, and writes nothing.

import com.sun.source.tree.*;
import com.sun.source.util.*;
import java.io.*;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.*;
import java.util.stream.Collectors;
import javax.lang.model.element.*;
import javax.lang.model.util.Elements;
import javax.tools.*;

public class JavaCalls {
  private static final List<String> OPTIONS =
      List.of("-proc:none", "-XDshould-stop.ifError=FLOW", "-Xmaxerrs", "1000000", "-Xlint:none");

  private final Path clone;
  private final StandardJavaFileManager fileManager =
      ToolProvider.getSystemJavaCompiler().getStandardFileManager(problem -> {}, null, StandardCharsets.UTF_8);
  private final Map<Element, String> fileOfMethod = new HashMap<>();
  private final Map<Name, List<ExecutableElement>> methodsByName = new HashMap<>();
  private final Map<Element, String> overriders = new HashMap<>();
  private final List<String> sites = new ArrayList<>();
  private Trees trees;
  private Elements elements;

  private JavaCalls(Path clone) {
    this.clone = clone;
  }

  public static void main(String[] args) throws IOException {
    var input = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
    String json = new JavaCalls(Path.of(args[0])).analyse(input.lines().toList());
    System.out.write(json.getBytes(StandardCharsets.UTF_8));
    System.out.flush();
  }

  private String analyse(List<String> paths) throws IOException {
    List<String> files = compilableTogether(paths);
    JavacTask task = taskFor(files, problem -> {});
    trees = Trees.instance(task);
    elements = task.getElements();
    var units = task.parse();
    task.analyze();
    for (var unit : units) new Declarations().scan(unit, pathOf(unit));
    for (var unit : units) new Calls().scan(unit, null);
    return "{\"toolchain\":%s,\"files\":[%s],\"sites\":[%s]}"
        .formatted(
            quote("javac " + System.getProperty("java.version")),
            files.stream().map(JavaCalls::quote).collect(Collectors.joining(",")),
            String.join(",", sites));
  }

  /** Without the files whose syntax is too new for this javac, or that repeat a class of an earlier file. */
  private List<String> compilableTogether(List<String> paths) throws IOException {
    Set<JavaFileObject> unparsed = new HashSet<>();
    DiagnosticListener<JavaFileObject> listener =
        problem -> {
          if (problem.getKind() == Diagnostic.Kind.ERROR) unparsed.add(problem.getSource());
        };
    Set<String> seen = new HashSet<>();
    List<String> kept = new ArrayList<>();
    for (var unit : taskFor(paths, listener).parse()) {
      boolean usable = !unparsed.contains(unit.getSourceFile());
      for (Tree tree : unit.getTypeDecls()) {
        if (tree instanceof ClassTree type) usable &= seen.add(unit.getPackageName() + "." + type.getSimpleName());
      }
      if (usable) kept.add(pathOf(unit));
    }
    return kept;
  }

  private JavacTask taskFor(List<String> paths, DiagnosticListener<JavaFileObject> listener) throws IOException {
    fileManager.setLocation(StandardLocation.CLASS_PATH, List.of());
    var sources = fileManager.getJavaFileObjectsFromPaths(paths.stream().map(clone::resolve).toList());
    return (JavacTask) ToolProvider.getSystemJavaCompiler().getTask(null, fileManager, listener, OPTIONS, null, sources);
  }

  private String pathOf(CompilationUnitTree unit) {
    return clone.relativize(Path.of(unit.getSourceFile().toUri())).toString().replace(File.separatorChar, '/');
  }

  /** The methods that the source shows. A record's component counts as its accessor. */
  private class Declarations extends TreePathScanner<Void, String> {
    @Override
    public Void visitMethod(MethodTree tree, String file) {
      if (trees.getElement(getCurrentPath()) instanceof ExecutableElement method) add(method, file);
      return super.visitMethod(tree, file);
    }

    @Override
    public Void visitClass(ClassTree tree, String file) {
      if (trees.getElement(getCurrentPath()) instanceof TypeElement type) {
        for (var component : type.getRecordComponents()) add(component.getAccessor(), file);
      }
      return super.visitClass(tree, file);
    }

    private void add(ExecutableElement method, String file) {
      if (method == null || method.getKind() != ElementKind.METHOD) return;
      fileOfMethod.put(method, file);
      methodsByName.computeIfAbsent(method.getSimpleName(), name -> new ArrayList<>()).add(method);
    }
  }

  private class Calls extends TreePathScanner<Void, Void> {
    @Override
    public Void visitMethodInvocation(MethodInvocationTree tree, Void unused) {
      ExpressionTree callee = tree.getMethodSelect();
      if (callee instanceof MemberSelectTree select) addSite(callee, select.getIdentifier(), true);
      if (callee instanceof IdentifierTree plain) addSite(callee, plain.getName(), true);
      return super.visitMethodInvocation(tree, unused);
    }

    @Override
    public Void visitMemberReference(MemberReferenceTree tree, Void unused) {
      addSite(tree, tree.getName(), false);
      return super.visitMemberReference(tree, unused);
    }

    @Override
    public Void visitAnnotation(AnnotationTree tree, Void unused) {
      for (ExpressionTree argument : tree.getArguments()) {
        if (argument instanceof AssignmentTree setting && setting.getVariable() instanceof IdentifierTree key) {
          addSite(key, key.getName(), false);
        }
      }
      return super.visitAnnotation(tree, unused);
    }

    private void addSite(Tree callee, Name name, boolean isCall) {
      CompilationUnitTree unit = getCurrentPath().getCompilationUnit();
      long start = trees.getSourcePositions().getStartPosition(unit, callee);
      long end = trees.getSourcePositions().getEndPosition(unit, callee);
      if (end < 0 || List.of("this", "super", "<init>").contains(name.toString())) return;
      String binding = "";
      if (trees.getElement(new TreePath(getCurrentPath(), callee)) instanceof ExecutableElement method) {
        if (!fileOfMethod.containsKey(method)) return;
        String targets = isCall ? describe(method) : "";
        binding = ",\"targets\":[%s],\"tolerated\":[%s]".formatted(targets, withOverriders(method));
      }
      LineMap lines = unit.getLineMap();
      sites.add(
          "{\"file\":%s,\"line\":%d,\"startLine\":%d,\"name\":%s%s}"
              .formatted(quote(pathOf(unit)), lines.getLineNumber(end - 1), lines.getLineNumber(start), quote(name), binding));
    }
  }

  private String withOverriders(ExecutableElement method) {
    return overriders.computeIfAbsent(
        method,
        key ->
            methodsByName.get(method.getSimpleName()).stream()
                .filter(
                    other ->
                        other == method || elements.overrides(other, method, (TypeElement) other.getEnclosingElement()))
                .map(this::describe)
                .distinct()
                .collect(Collectors.joining(",")));
  }

  private String describe(ExecutableElement method) {
    return "{\"file\":%s,\"name\":%s}".formatted(quote(fileOfMethod.get(method)), quote(method.getSimpleName()));
  }

  private static String quote(CharSequence text) {
    return '"' + text.toString().replace("\\", "\\\\").replace("\"", "\\\"") + '"';
  }
}
