// Prints the calls that the Kotlin compiler resolves, in the form that ../run.js describes.
// Usage: java -cp kotlin-compiler.jar KotlinCalls.java CLONE LIBRARY.jar..., with the source files on stdin.

import com.intellij.openapi.util.Disposer;
import com.intellij.psi.PsiElement;
import com.intellij.psi.PsiNamedElement;
import java.io.BufferedReader;
import java.io.File;
import java.io.InputStreamReader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.jetbrains.kotlin.cli.common.config.ContentRootsKt;
import org.jetbrains.kotlin.cli.common.messages.MessageCollector;
import org.jetbrains.kotlin.cli.jvm.compiler.*;
import org.jetbrains.kotlin.cli.jvm.config.JvmContentRootsKt;
import org.jetbrains.kotlin.config.*;
import org.jetbrains.kotlin.descriptors.*;
import org.jetbrains.kotlin.psi.*;
import org.jetbrains.kotlin.resolve.*;
import org.jetbrains.kotlin.resolve.calls.model.*;
import org.jetbrains.kotlin.resolve.calls.util.CallUtilKt;

public class KotlinCalls {
  static Path clone;

  public static void main(String[] args) {
    clone = Path.of(args[0]);
    List<String> paths = new BufferedReader(new InputStreamReader(System.in)).lines().toList();
    CompilerConfiguration configuration = new CompilerConfiguration();
    configuration.put(CommonConfigurationKeys.MODULE_NAME, "clone");
    configuration.put(CommonConfigurationKeys.MESSAGE_COLLECTOR_KEY, MessageCollector.Companion.getNONE());
    configuration.put(JVMConfigurationKeys.JDK_HOME, new File(System.getProperty("java.home")));
    for (int at = 1; at < args.length; at++) JvmContentRootsKt.addJvmClasspathRoot(configuration, new File(args[at]));
    for (String path : paths) {
      File file = clone.resolve(path).toFile();
      if (path.endsWith(".kt")) ContentRootsKt.addKotlinSourceRoot(configuration, file.getPath());
      else JvmContentRootsKt.addJavaSourceRoot(configuration, file);
    }
    KotlinCoreEnvironment environment = KotlinCoreEnvironment.createForProduction(
        Disposer.newDisposable(), configuration, EnvironmentConfigFiles.JVM_CONFIG_FILES);
    BindingContext context = TopDownAnalyzerFacadeForJVM.analyzeFilesWithJavaIntegration(
        environment.getProject(), environment.getSourceFiles(), new NoScopeRecordCliBindingTrace(environment.getProject()),
        configuration, environment::createPackagePartProvider).getBindingContext();
    List<String> sites = new ArrayList<>();
    for (KtFile file : environment.getSourceFiles()) {
      file.accept(new KtTreeVisitorVoid() {
        @Override
        public void visitSimpleNameExpression(KtSimpleNameExpression name) {
          if (isCalled(name)) sites.add(siteOf(name, context));
        }
      });
    }
    String files = paths.stream().map(KotlinCalls::quoted).collect(Collectors.joining(","));
    System.out.println("{\"toolchain\":" + quoted("Kotlin " + KotlinCompilerVersion.getVersion())
        + ",\"files\":[" + files + "],\"sites\":[" + String.join(",\n", sites) + "]}");
    System.exit(0);
  }

  /** `f()`, `a f b` and `::f`. Operators and properties are not written as calls. */
  static boolean isCalled(KtSimpleNameExpression name) {
    if (name instanceof KtOperationReferenceExpression infix) return infix.getOperationSignTokenType() == null;
    if (name.getParent() instanceof KtCallableReferenceExpression reference) return reference.getCallableReference() == name;
    return name.getParent() instanceof KtCallExpression call && call.getCalleeExpression() == name;
  }

  static String siteOf(KtSimpleNameExpression name, BindingContext context) {
    int line = name.getContainingFile().getViewProvider().getDocument().getLineNumber(name.getTextOffset()) + 1;
    String site = "{\"file\":" + fileOf(name) + ",\"line\":" + line + ",\"name\":" + quoted(name.getReferencedName());
    ResolvedCall<?> call = CallUtilKt.getResolvedCall(name, context);
    if (call == null || org.jetbrains.kotlin.types.error.ErrorUtils.isError(call.getResultingDescriptor())) return site + "}";
    CallableDescriptor callee = call.getResultingDescriptor();
    // Calling a property reads it, and runs the `invoke` of what it holds.
    String read = call instanceof VariableAsFunctionResolvedCall invoked ? sourcesOf(invoked.getVariableCall().getResultingDescriptor()) : "";
    if (callee instanceof FunctionDescriptor) return site + ",\"targets\":[" + sourcesOf(callee) + "],\"tolerated\":[" + read + "]}";
    return site + ",\"targets\":[],\"tolerated\":[" + sourcesOf(callee) + "]}";
  }

  static String sourcesOf(CallableDescriptor callee) {
    List<String> declared = new ArrayList<>();
    for (PsiElement element : DescriptorToSourceUtils.getEffectiveReferencedDescriptors(callee).stream()
        .map(DescriptorToSourceUtils::getSourceFromDescriptor).toList()) {
      if (element instanceof PsiNamedElement named && !(callee instanceof ConstructorDescriptor) && isFunctionOrProperty(element))
        declared.add("{\"file\":" + fileOf(element) + ",\"name\":" + quoted(named.getName()) + "}");
    }
    return String.join(",", declared);
  }

  /** What the compiler writes itself, such as `copy`, has its class or a parameter as its source. */
  static boolean isFunctionOrProperty(PsiElement element) {
    return element instanceof KtNamedFunction || element instanceof KtProperty || element instanceof com.intellij.psi.PsiMethod;
  }

  static String fileOf(PsiElement element) {
    return quoted(clone.relativize(Path.of(element.getContainingFile().getVirtualFile().getPath())).toString());
  }

  static String quoted(String text) {
    return "\"" + String.valueOf(text).replace("\\", "\\\\").replace("\"", "\\\"") + "\"";
  }
}
