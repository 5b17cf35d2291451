"""Asks Jedi where each call and decorator leads. Takes the clone's path, and its files as JSON on stdin."""

import ast
import json
import sys
from collections import defaultdict
from pathlib import Path

import jedi

CONSTRUCTORS = {"__init__", "__new__", "__post_init__"}
FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)


def callees(tree):
    """The name or attribute that each call and each bare decorator names."""
    for node in ast.walk(tree):
        named = [node.func] if isinstance(node, ast.Call) else getattr(node, "decorator_list", [])
        yield from (callee for callee in named if isinstance(callee, (ast.Name, ast.Attribute)))


class Oracle:
    def __init__(self, root, paths):
        self.root = root
        self.trees = {}
        for path in paths:
            try:
                self.trees[path] = ast.parse((root / path).read_bytes())
            except (SyntaxError, ValueError, OSError) as error:
                print(f"Left out {path}: {error}", file=sys.stderr)
        folders = {root} | {file.parent for name in ("pyproject.toml", "setup.py") for file in root.rglob(name)}
        roots = [str(path) for folder in sorted(folders) for path in (folder / "src", folder) if path.is_dir()]
        self.environment = jedi.InterpreterEnvironment()
        self.project = jedi.Project(root, sys_path=roots + self.environment.get_sys_path())
        self.functions = defaultdict(set)
        self.aliases = set()
        for path, tree in self.trees.items():
            for node in ast.walk(tree):
                if isinstance(node, FUNCTIONS):
                    self.functions[node.name].add((path, node.lineno))
                elif isinstance(node, ast.alias):
                    self.aliases.add(node.asname)

    def path_of(self, name):
        path = name.module_path
        return path.relative_to(self.root).as_posix() if path and path.is_relative_to(self.root) else None

    def sites_in(self, path):
        code = (self.root / path).read_text(encoding="utf-8-sig", errors="replace")
        script = jedi.Script(code, path=self.root / path, project=self.project, environment=self.environment)
        lines = code.split("\n")
        for callee in callees(self.trees[path]):
            written = callee.id if isinstance(callee, ast.Name) else callee.attr
            # An attribute that no function of the clone is named after can be neither right nor wrong.
            if written in CONSTRUCTORS or (isinstance(callee, ast.Attribute) and not self.may_name_function(written)):
                continue
            line = callee.end_lineno
            column = len(lines[line - 1].encode()[: callee.end_col_offset].decode(errors="replace")) - 1
            site = {"file": path, "line": line, "startLine": callee.lineno, "name": written}
            yield site | self.resolve(script, line, column)

    def may_name_function(self, name):
        return name in self.functions or name in self.aliases

    def resolve(self, script, line, column):
        try:
            found = script.goto(line, column, follow_imports=True)
        except Exception as error:  # Jedi fails on some valid code, and the call is then unresolved.
            print(f"Jedi failed at {script.path}:{line}: {error!r}", file=sys.stderr)
            return {}
        # An import that cannot be followed is not an answer.
        if not found or any(name.type == "module" for name in found):
            return {}
        ours = {(self.path_of(name), name.name) for name in found if self.is_function(name)}
        return {"targets": [{"file": file, "name": name} for file, name in sorted(ours)]}

    def is_function(self, name):
        return (self.path_of(name), name.line) in self.functions.get(name.name, ())


def main():
    oracle = Oracle(Path(sys.argv[1]).resolve(), json.load(sys.stdin))
    sites = [site for path in oracle.trees for site in oracle.sites_in(path)]
    json.dump({"toolchain": f"Jedi {jedi.__version__}", "files": list(oracle.trees), "sites": sites}, sys.stdout)


main()
