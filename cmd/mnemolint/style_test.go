package main

import (
	"go/parser"
	"go/token"
	"io/fs"
	"path/filepath"
	"testing"

	"go/ast"
)

// golangci-lint can forbid a call in the header of an if, but not an assignment to an outer variable.
func TestNoIfOrSwitchHeaderHidesASideEffect(t *testing.T) {
	files := token.NewFileSet()
	checkNode := func(node ast.Node) bool {
		var header ast.Stmt
		switch statement := node.(type) {
		case *ast.IfStmt:
			header = statement.Init
		case *ast.SwitchStmt:
			header = statement.Init
		}
		assignment, isAssignment := header.(*ast.AssignStmt)
		if header != nil && (!isAssignment || assignment.Tok != token.DEFINE) {
			t.Errorf("%s: give this statement a line of its own", files.Position(header.Pos()))
		}
		return true
	}
	for _, dir := range []string{"cmd", "lint", "rules"} {
		err := filepath.WalkDir(absolute(t, dir), func(name string, _ fs.DirEntry, err error) error {
			if err != nil || filepath.Ext(name) != ".go" {
				return err
			}
			file, err := parser.ParseFile(files, name, nil, 0)
			if err == nil {
				ast.Inspect(file, checkNode)
			}
			return err
		})
		if err != nil {
			t.Fatal(err)
		}
	}
}
