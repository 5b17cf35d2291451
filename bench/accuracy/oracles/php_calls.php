<?php

// Runs PHPUnit in the current folder, with a trace into the pipe in the folder that is given. Then it writes
// answer.json there: the calls that the files hold, and where each function that was loaded stands.

$folder = $argv[1];
$files = json_decode(file_get_contents("$folder/files.json"));

/** As Composer would load the project. Its dependencies come from the include path. */
function autoloadProject(): void
{
    $manifest = json_decode(file_get_contents('composer.json'), true);
    $sections = [$manifest['autoload'] ?? [], $manifest['autoload-dev'] ?? []];
    $prefixes = array_merge_recursive(...array_column($sections, 'psr-4'));
    $load = function (string $class) use ($prefixes): void {
        $paths = [strtr($class, '\\', '/') . '.php'];
        foreach ($prefixes as $prefix => $roots) {
            foreach (str_starts_with($class, $prefix) ? (array) $roots : [] as $root) {
                array_unshift($paths, getcwd() . "/$root/" . strtr(substr($class, strlen($prefix)), '\\', '/') . '.php');
            }
        }
        $found = array_filter(array_map('stream_resolve_include_path', $paths));
        if ($found) {
            require_once reset($found);
        }
    };
    foreach (array_filter(explode(':', getenv('PHP_AUTOLOADERS') ?: '')) as $autoloader) {
        require_once $autoloader;
    }
    require_once 'PHPUnit/Autoload.php';
    spl_autoload_register($load, true, true);
    foreach (array_merge(...array_column($sections, 'files')) as $file) {
        require_once getcwd() . "/$file";
    }
}

/** Every `name(` that is no declaration, with the lines on which PHP may report the call. */
function callsIn(string $file): array
{
    $all = PhpToken::tokenize(file_get_contents($file));
    $tokens = array_values(array_filter($all, fn ($token) => !$token->isIgnorable()));
    [$calls, $open, $startLine] = [[], [], 1];
    foreach ($tokens as $at => $token) {
        if ($at > 0 && $tokens[$at - 1]->is([';', '{', '}'])) {
            $startLine = $token->line;
        }
        if ($token->is('(')) {
            [$before, $name] = [$tokens[$at - 2] ?? $token, $tokens[$at - 1] ?? $token];
            $isMethod = $before->is(['->', '?->', '::']) && !$name->is(T_VARIABLE);
            $isFunction = $name->is([T_STRING, T_NAME_QUALIFIED, T_NAME_FULLY_QUALIFIED]) && !$before->is([T_FUNCTION, T_NEW]);
            $place = ['name' => preg_replace('/.*\\\\/', '', $name->text), 'line' => $name->line];
            $open[] = $isMethod || $isFunction ? $place + compact('file', 'startLine', 'isMethod') : null;
        } elseif ($token->is(')') && ($call = array_pop($open))) {
            $calls[] = $call + ['endLine' => $token->line];
        }
    }

    return $calls;
}

function placeOf(ReflectionFunctionAbstract $function): array
{
    return ['file' => (string) $function->getFileName(), 'name' => $function->getShortName()];
}

/** By the name that a trace gives them. */
function loadedFunctions(): array
{
    $functions = [];
    foreach (get_defined_functions()['user'] as $name) {
        $functions[$name] = placeOf(new ReflectionFunction($name)) + ['overrides' => []];
    }
    foreach (get_declared_classes() as $class) {
        $bases = class_parents($class) + class_implements($class);
        foreach ((new ReflectionClass($class))->getMethods() as $method) {
            $key = strtolower(explode("\0", $method->class)[0] . "::$method->name");
            $functions[$key] ??= placeOf($method) + ['overrides' => []];
            foreach (array_filter($bases, fn ($base) => method_exists($base, $method->name)) as $base) {
                $functions[$key]['overrides'][$base] = placeOf(new ReflectionMethod($base, $method->name));
            }
        }
    }

    return array_map(fn ($it) => ['overrides' => array_values($it['overrides'])] + $it, $functions);
}

register_shutdown_function(function () use ($folder, $files): void {
    xdebug_stop_trace();
    $answer = [
        'toolchain' => 'a trace of its tests on PHP ' . PHP_VERSION,
        'calls' => array_merge(...array_map('callsIn', $files)),
        'functions' => loadedFunctions(),
    ];
    file_put_contents("$folder/answer.json", json_encode($answer, JSON_INVALID_UTF8_SUBSTITUTE));
});

xdebug_set_filter(XDEBUG_FILTER_TRACING, XDEBUG_PATH_INCLUDE, [getcwd() . '/']);
xdebug_start_trace("$folder/trace", XDEBUG_TRACE_COMPUTERIZED | XDEBUG_TRACE_NAKED_FILENAME | XDEBUG_TRACE_APPEND);
is_file('vendor/autoload.php') ? require 'vendor/autoload.php' : autoloadProject();
(new PHPUnit\TextUI\Command())->run(['phpunit', '--no-configuration', '--do-not-cache-result', getenv('PHP_TESTS') ?: 'tests']);
