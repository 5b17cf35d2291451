import { setOf } from "../../toolkit/words.js";

export const TAG_KEYWORDS = setOf("struct union enum");

/** With the standard types that are as good as built in. */
export const TYPE_KEYWORDS = setOf(
  `void char short int long float double signed unsigned bool _Bool _Complex __int128 __int64 size_t ssize_t
   int8_t int16_t int32_t int64_t uint8_t uint16_t uint32_t uint64_t intptr_t uintptr_t`,
);

export const QUALIFIERS = setOf(
  `const volatile restrict __restrict __restrict__ static extern typedef register auto inline __inline __inline__
   __forceinline _Noreturn _Atomic _Thread_local thread_local __thread constexpr __extension__ __cdecl __stdcall`,
);

/** Each takes brackets that hold no declarator. */
export const ATTRIBUTE_KEYWORDS = setOf(
  "__attribute__ __attribute __declspec _Alignas alignas _Pragma asm __asm __asm__",
);

export const TYPEOF_KEYWORDS = setOf("typeof __typeof __typeof__ typeof_unqual");

const OTHER_KEYWORDS = setOf(
  `if else while for do switch case default break continue return goto sizeof alignof _Alignof _Generic
   _Static_assert static_assert defined NULL nullptr true false __VA_ARGS__ __VA_OPT__ __volatile__`,
);

const KEYWORDS = new Set(
  [TAG_KEYWORDS, TYPE_KEYWORDS, QUALIFIERS, ATTRIBUTE_KEYWORDS, TYPEOF_KEYWORDS, OTHER_KEYWORDS].flatMap((set) => [
    ...set,
  ]),
);

/** A name that a program chose. */
export function isIdentifier(item: { kind: string; text: string } | undefined): boolean {
  return item?.kind === "name" && !KEYWORDS.has(item.text);
}

/** By convention: in capitals, or reserved for the compiler. */
export function looksLikeMacro(name: string): boolean {
  return !/[a-z]/.test(name) || name.startsWith("__");
}
