import type { Conventions } from "../../meaning.js";

const SYSTEMS =
  "aix|android|darwin|dragonfly|freebsd|hurd|illumos|ios|js|linux|netbsd|openbsd|plan9|solaris|wasip1|windows|zos";
const PROCESSORS = "386|amd64|arm|arm64|loong64|mips(?:64)?(?:le)?|ppc64(?:le)?|riscv64|s390x|wasm";

// The build leaves out a file whose name ends in another platform, or starts with a dot or an underscore.
const BUILT_FOR = new RegExp(`(?:_(?:${SYSTEMS}))?(?:_(?:${PROCESSORS}))?\\.go$`);
const NEVER_BUILT = /(?:^|\/)[._][^/]*$/;

export const CONVENTIONS: Conventions = {
  plainBases: /^(?:(?:RW)?Mutex)$/,
  // Libraries ask at run time whether a value has these methods, so no compiler misses them.
  names:
    /^(?:init|main|(?:Go)?String|Error|Unwrap|Is|As|Format|(?:Un)?[mM]arshal[A-Z]+(?:ext|inary)?|Gob(?:En|De)code|Scan|Value|IsZero|LogValue|TableName|(?:Before|After)(?:Save|Create|Update|Delete|Find)|Flush|Hijack|WriteTo|ReadFrom|ServeHTTP|Validate|Timeout|Temporary)$/,
  placeOf: (path) => (NEVER_BUILT.test(path) ? path : (BUILT_FOR.exec(path)?.[0] ?? "").slice(0, -".go".length)),
  ownPlace: /^\s*\/\/go:embed/,
  folderIsPackage: true,
  routesInOrder: true,
};
