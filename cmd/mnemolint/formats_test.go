package main

import (
	"html"
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"
)

func TestSARIFMatchesTheSchema(t *testing.T) {
	file := os.Getenv("MNEMOLINT_SARIF_SCHEMA")
	if file == "" && os.Getenv("MNEMOLINT_REQUIRE_TOOLS") == "" {
		t.Skip("set MNEMOLINT_SARIF_SCHEMA to a copy of the OASIS schema")
	}
	compiler := jsonschema.NewCompiler()
	compiler.AssertFormat()
	schema, err := compiler.Compile(file)
	if err != nil {
		t.Fatal(err)
	}
	for _, selection := range []string{"*", "secret"} {
		log, err := jsonschema.UnmarshalJSON(strings.NewReader(output(t, "--format", "sarif", "--select", selection,
			hostileFolder(t))))
		if err == nil {
			err = schema.Validate(log)
		}
		if err != nil {
			t.Error(err)
		}
	}
}

func TestGraphvizDrawsLabelsAsText(t *testing.T) {
	dot := exec.Command(tool(t, "dot"), "-Tsvg")
	dot.Stdin = strings.NewReader(output(t, "graph", "--format", "dot", hostileFolder(t)))
	drawing, err := dot.CombinedOutput()
	if err != nil || !strings.Contains(html.UnescapeString(string(drawing)), hostileName) ||
		strings.Contains(string(drawing), "Warning") {
		t.Errorf("%v\n%s", err, drawing)
	}
}
