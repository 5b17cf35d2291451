// For each line on standard input, compiles the files given as arguments. It prints their errors, then an empty line.
import com.sun.source.util.JavacTask;
import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.util.List;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.JavaFileObject;
import javax.tools.ToolProvider;

public class Errors {
  public static void main(String[] paths) throws Exception {
    var compiler = ToolProvider.getSystemJavaCompiler();
    var requests = new BufferedReader(new InputStreamReader(System.in));
    while (requests.readLine() != null) {
      var found = new DiagnosticCollector<JavaFileObject>();
      try (var files = compiler.getStandardFileManager(null, null, null)) {
        var options = List.of("-proc:none", "-encoding", "UTF-8");
        ((JavacTask) compiler.getTask(null, files, found, options, null, files.getJavaFileObjects(paths))).analyze();
      }
      for (var each : found.getDiagnostics()) {
        if (each.getKind() != Diagnostic.Kind.ERROR) continue;
        System.out.println(each.getSource().getName() + " " + each.getMessage(null).replaceAll("\\s+", " "));
      }
      System.out.println();
    }
  }
}
