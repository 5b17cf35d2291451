// Asks go/types where each call leads. Takes the clone's path, and its files as JSON on stdin.
//
// Only the files that build on this platform with no tags are analysed. Dependencies are not
// downloaded, so a call on a value that comes from one is unresolved.
package main

import (
	"encoding/json"
	"fmt"
	"go/ast"
	"go/build"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"log"
	"maps"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
)

type target struct {
	File string `json:"file"`
	Name string `json:"name"`
}

type site struct {
	File      string    `json:"file"`
	Line      int       `json:"line"`
	StartLine int       `json:"startLine"`
	Name      string    `json:"name"`
	Targets   *[]target `json:"targets,omitempty"`
	Tolerated []target  `json:"tolerated,omitempty"`
	function  *types.Func
}

type oracle struct {
	root     string
	fset     *token.FileSet
	standard types.Importer
	folders  map[string]string // by import path
	packages map[string]*types.Package
	named    []types.Type
	files    []string
	sites    []site
}

var moduleLine = regexp.MustCompile(`(?m)^module\s+"?([^\s"]+)`)

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}

// findPackages gives each folder its import path, from the nearest go.mod above it.
func (o *oracle) findPackages(paths []string) {
	modules := map[string]string{}
	for _, file := range paths {
		if path.Base(file) != "go.mod" {
			continue
		}
		if match := moduleLine.FindSubmatch(must(os.ReadFile(filepath.Join(o.root, file)))); match != nil {
			modules[path.Dir(file)] = string(match[1])
		}
	}
	for _, file := range paths {
		folder, home := path.Dir(file), path.Dir(file)
		for modules[home] == "" && home != "." {
			home = path.Dir(home)
		}
		o.folders[path.Join(modules[home], filepath.ToSlash(must(filepath.Rel(home, folder))))] = folder
	}
}

func (o *oracle) Import(importPath string) (*types.Package, error) {
	folder, ours := o.folders[importPath]
	if !ours {
		if strings.Contains(strings.Split(importPath, "/")[0], ".") {
			return nil, fmt.Errorf("%s is a dependency", importPath)
		}
		return o.standard.Import(importPath)
	}
	if _, started := o.packages[importPath]; !started {
		o.packages[importPath] = nil
		o.packages[importPath], _ = o.check(importPath, folder, o.list(folder).GoFiles)
	}
	if o.packages[importPath] == nil {
		return nil, fmt.Errorf("%s imports itself", importPath)
	}
	return o.packages[importPath], nil
}

// list gives what it can even when the folder is not a valid package.
func (o *oracle) list(folder string) *build.Package {
	listing, _ := build.ImportDir(filepath.Join(o.root, folder), 0)
	return listing
}

// check goes on after type errors, which missing dependencies always cause.
func (o *oracle) check(importPath, folder string, names []string) (*types.Package, func()) {
	var trees []*ast.File
	for _, name := range names {
		file := path.Join(folder, name)
		if tree, err := parser.ParseFile(o.fset, file, must(os.ReadFile(filepath.Join(o.root, file))), 0); err == nil {
			trees = append(trees, tree)
		}
	}
	info := &types.Info{Uses: map[*ast.Ident]types.Object{}}
	config := types.Config{Importer: o, Error: func(error) {}}
	checked, _ := config.Check(importPath, o.fset, trees, info)
	for _, name := range checked.Scope().Names() {
		if declared, ok := checked.Scope().Lookup(name).(*types.TypeName); ok {
			o.named = append(o.named, declared.Type(), types.NewPointer(declared.Type()))
		}
	}
	return checked, func() {
		for _, tree := range trees {
			o.recordSites(tree, info)
		}
	}
}

// analyse checks a package with its own tests, then its external tests against that.
func (o *oracle) analyse(importPath, folder string) {
	listing := o.list(folder)
	plain, _ := o.Import(importPath)
	withTests, record := o.check(importPath, folder, slices.Concat(listing.GoFiles, listing.TestGoFiles))
	record()
	o.packages[importPath] = withTests
	_, record = o.check(importPath+"_test", folder, listing.XTestGoFiles)
	record()
	o.packages[importPath] = plain
}

func calledName(callee ast.Expr) *ast.Ident {
	switch node := ast.Unparen(callee).(type) {
	case *ast.Ident:
		return node
	case *ast.SelectorExpr:
		return node.Sel
	case *ast.IndexExpr:
		return calledName(node.X)
	case *ast.IndexListExpr:
		return calledName(node.X)
	}
	return nil
}

func (o *oracle) recordSites(tree *ast.File, info *types.Info) {
	file := o.fileOf(tree.Pos())
	o.files = append(o.files, file)
	calls := map[*ast.Ident]*ast.CallExpr{}
	ast.Inspect(tree, func(node ast.Node) bool {
		if call, ok := node.(*ast.CallExpr); ok {
			calls[calledName(call.Fun)] = call
		}
		name, ok := node.(*ast.Ident)
		if !ok {
			return true
		}
		call, object := calls[name], info.Uses[name]
		found := site{File: file, Line: o.lineOf(name), StartLine: o.lineOf(name), Name: name.Name}
		found.function, _ = object.(*types.Func)
		switch {
		case call != nil && object == nil:
			found.StartLine = o.lineOf(call)
		case found.function == nil:
			return true
		case call != nil:
			found.Targets = &[]target{o.targetOf(object)}
		default:
			found.Targets, found.Tolerated = &[]target{}, []target{o.targetOf(object)}
		}
		o.sites = append(o.sites, found)
		return true
	})
}

// implementations lists the methods that a call of an interface's method may run. It goes by names,
// since a package that is checked again with its tests has distinct copies of all its types.
func (o *oracle) implementations(method *types.Func) (found []target) {
	receiver := method.Signature().Recv()
	if receiver == nil || !types.IsInterface(receiver.Type()) {
		return nil
	}
	wanted := slices.Collect(receiver.Type().Underlying().(*types.Interface).Methods())
	for _, candidate := range o.named {
		own := methodOf(candidate, method)
		lacks := func(other *types.Func) bool { return methodOf(candidate, other) == nil }
		if own != nil && !slices.ContainsFunc(wanted, lacks) && !slices.Contains(found, o.targetOf(own)) {
			found = append(found, o.targetOf(own))
		}
	}
	return found
}

func methodOf(candidate types.Type, namesake *types.Func) types.Object {
	own, _, _ := types.LookupFieldOrMethod(candidate, false, namesake.Pkg(), namesake.Name())
	return own
}

func (o *oracle) targetOf(object types.Object) target {
	return target{File: o.fileOf(object.Pos()), Name: object.Name()}
}

func (o *oracle) fileOf(position token.Pos) string {
	return o.fset.PositionFor(position, false).Filename
}

func (o *oracle) lineOf(node ast.Node) int {
	return o.fset.PositionFor(node.Pos(), false).Line
}

func main() {
	var paths []string
	must(0, json.NewDecoder(os.Stdin).Decode(&paths))
	fset := token.NewFileSet()
	o := &oracle{root: os.Args[1], fset: fset, standard: importer.ForCompiler(fset, "source", nil)}
	o.folders, o.packages = map[string]string{}, map[string]*types.Package{}
	o.findPackages(paths)
	for _, importPath := range slices.Sorted(maps.Keys(o.folders)) {
		o.analyse(importPath, o.folders[importPath])
	}
	known := map[*types.Func][]target{}
	for at, found := range o.sites {
		if _, asked := known[found.function]; found.function != nil && !asked {
			known[found.function] = o.implementations(found.function)
		}
		o.sites[at].Tolerated = append(found.Tolerated, known[found.function]...)
	}
	answer := map[string]any{"toolchain": "go/types " + runtime.Version(), "files": o.files, "sites": o.sites}
	must(0, json.NewEncoder(os.Stdout).Encode(answer))
}
