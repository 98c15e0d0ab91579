package deploy_test

import (
	"flag"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/text"
)

var docs = flag.String("docs", "..", "the directory whose Markdown files are checked, such as an unpacked release")

// page is what a Markdown file links to, and the anchors that it offers.
type page struct{ links, anchors []string }

var notInAnchor = regexp.MustCompile(`[^\pL\pN_ -]`)

func parsePage(source []byte) (page, error) {
	var p page
	repeats := map[string]int{}
	document := goldmark.New(goldmark.WithExtensions(extension.Table)).Parser().Parse(text.NewReader(source))
	err := ast.Walk(document, func(node ast.Node, entering bool) (ast.WalkStatus, error) {
		if !entering {
			return ast.WalkContinue, nil
		}
		switch node := node.(type) {
		case *ast.Link:
			p.links = append(p.links, string(node.Destination))
		case *ast.Image:
			p.links = append(p.links, string(node.Destination))
		case *ast.Heading: // named as GitHub does
			title := strings.ToLower(string(node.Lines().Value(source)))
			name := strings.ReplaceAll(notInAnchor.ReplaceAllString(title, ""), " ", "-")
			anchor := name
			if repeats[name] > 0 {
				anchor = fmt.Sprintf("%s-%d", name, repeats[name])
			}
			repeats[name]++
			p.anchors = append(p.anchors, anchor)
		}
		return ast.WalkContinue, nil
	})
	return p, err
}

// deadLinks lists the links in README.md and docs/ that lead nowhere in files.
// Links to other sites are not followed.
func deadLinks(t *testing.T, files fs.FS) []string {
	t.Helper()
	read := func(name string) page {
		source, err := fs.ReadFile(files, name)
		if err != nil {
			t.Fatal(err)
		}
		p, err := parsePage(source)
		if err != nil {
			t.Fatal(err)
		}
		return p
	}
	var names []string
	err := fs.WalkDir(files, "docs", func(name string, _ fs.DirEntry, err error) error {
		if path.Ext(name) == ".md" {
			names = append(names, name)
		}
		return err
	})
	if err != nil || len(names) == 0 {
		t.Fatalf("found no docs (error: %v)", err)
	}
	if _, err := fs.Stat(files, "README.md"); err == nil {
		names = append(names, "README.md")
	}

	var dead []string
	for _, name := range names {
		for _, link := range read(name).links {
			address, err := url.Parse(link)
			if err != nil {
				t.Fatalf("%s: %v", name, err)
			}
			if address.IsAbs() {
				continue
			}
			target := name
			if address.Path != "" {
				target = path.Join(path.Dir(name), address.Path)
			}
			top, _, _ := strings.Cut(target, "/")
			switch _, err := fs.Stat(files, target); {
			case err != nil:
				dead = append(dead, fmt.Sprintf("%s: %s: no such file", name, link))
			case name != "README.md" && top != "docs" && top != "deploy":
				dead = append(dead, fmt.Sprintf("%s: %s: not in a release; give the path without a link", name, link))
			case address.Fragment != "" && !slices.Contains(read(target).anchors, address.Fragment):
				dead = append(dead, fmt.Sprintf("%s: %s: no such heading", name, link))
			}
		}
	}
	return dead
}

func TestLinksLeadSomewhere(t *testing.T) {
	for _, link := range deadLinks(t, os.DirFS(*docs)) {
		t.Error(link)
	}
}

func TestDeadLinksAreFound(t *testing.T) {
	got := deadLinks(t, fstest.MapFS{
		"main.go":   {},
		"README.md": {Data: []byte("[a](main.go) [b](docs/a.md#the---json-option) ![c](gone.png)")},
		"docs/a.md": {Data: []byte("# The `--json` option\n## Twice\n## Twice\n```\n# Code\n[a](quoted.md)\n```\n" +
			"[b](#twice-1) [c](#code) [d](../main.go) [e](https://example.com/#x)\n\n| f |\n| - |\n| [g](b.md) |\n")},
		"docs/reference/c.md": {Data: []byte("[h](../a.md#twice) [i](a.md)")},
	})
	want := []string{
		"docs/a.md: #code: no such heading",
		"docs/a.md: ../main.go: not in a release; give the path without a link",
		"docs/a.md: b.md: no such file",
		"docs/reference/c.md: a.md: no such file",
		"README.md: gone.png: no such file",
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %q\nwant %q", got, want)
	}
}
