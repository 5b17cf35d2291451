import type { BreakRules } from "../break-rules.js";
import { filesMatching, preprocessorGuard, wordPattern } from "../toolkit/guards.js";

export const BREAK_RULES: BreakRules = {
  guardOf(site) {
    const name = wordPattern(site.name);
    const isTested = new RegExp(`(?:if \\(${name}\\)|${name} \\?)[^]*${name}\\(`).test(
      site.text.slice(site.symbolStart, site.offset + 200),
    );
    return isTested ? "behind a test for a weak symbol" : preprocessorGuard(site);
  },
  suppliers: [
    {
      files: /(?:^|\/)(?:\w*[mM]akefile[^/]*|CMakeLists\.txt|meson\.build|configure\.ac)$|\.(?:mk|cmake)$/,
      line: /(?<![\w-])-(?:[lI]\S|include)|link_libraries|include_directories|pkg[-_]|find_(?:package|library)|dependency\(|configure_file|AC_CHECK_LIB/i,
      supplies: "name",
    },
    { files: /^\.gitmodules$|\.(?:a|so|lib)$/, supplies: "name" },
    // A macro at the top level may paste the name together.
    { line: /^\s*#\s*include\s*<|^[A-Z][A-Z\d_]+\(|##/, supplies: "name" },
  ],
  loadedFiles: (text) => filesMatching(/^[ \t]*#[ \t]*(?:include|embed)[ \t]*"([^"\n]+)"/gm, text),
};
