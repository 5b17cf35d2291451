const TEST_CODE = [
  // JavaScript
  /(?:from|require\(|import) ?["'](?:vitest|(?:node|bun):test|mocha|chai|ava|tape?|uvu|sinon|supertest|cypress)["'/]/,
  /["']@(?:jest|playwright\/test|testing-library|storybook)\b|\b(?:jest|vi|cy)\.\w+\(|\bDeno\.test\(/,
  // The same blocks in JavaScript, Ruby, Kotlin, Dart, Lua, Elixir and shell
  /^\s*(?:RSpec\.|@)?(?:describe|it|test|testWidgets|test_that|suite)(?:\.\w+)?[( ]\s*["'`]/m,
  // Python
  /^\s*(?:import|from) (?:pytest|unittest|django\.test|hypothesis)\b/m,
  // Go
  /^(?:import)?\s*"testing"$/m,
  // The JVM and .NET
  /\borg\.(?:junit|testng|mockito|scalatest)\b|\b(?:junit\.framework|kotlin\.test|io\.kotest|spock\.lang)\b/,
  /^\s*(?:@Test\b|\[(?:Fact|Theory|Test|TestCase|TestMethod|TestFixture)\b|using (?:Xunit|NUnit|Moq)\b)/m,
  // C, C++, Swift, PHP, Ruby and Perl
  /\b(?:TEST(?:_F|_P|_CASE|_IMPL)?|(?:ASSERT|EXPECT)_[A-Z]+|(?:KUNIT|BOOST)_\w*(?:CASE|EXPECT)\w*) ?\(/,
  /\b(?:XCTest|PHPUnit|RSpec|Minitest|ExUnit|Test::More)|(?:extends|<) [\w:\\]*Test(?:Case)?\b/,
];

/** Whether the text uses a test framework. Rust has no entry, since its production files hold their own tests. */
export function usesTestFramework(text: string): boolean {
  return TEST_CODE.some((sign) => sign.test(text));
}
