package guard

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func load(t *testing.T, source string) *Model {
	t.Helper()
	path := filepath.Join(t.TempDir(), "m.mzn")
	if err := os.WriteFile(path, []byte(source), 0o600); err != nil {
		t.Fatal(err)
	}
	var m Model
	if _, err := m.Add(path, "copies"); err != nil {
		t.Fatal(err)
	}
	return &m
}

// Each site is written as its loop variables, a bar and its text.
var sitesOf = map[string]string{
	`constraint a /\ b ∧ c;`:                                                  `|a; |b; |c`,
	`constraint a /\ b -> c; constraint a \/ b /\ c`:                          `|a /\ b -> c; |a \/ b /\ c`,
	`constraint a /\ let { var int: y; } in b /\ c -> d;`:                     `|a; |let { var int: y; } in b /\ c -> d`,
	`constraint let { int: k = 2 } in a /\ b;`:                                `|a; |b`,
	`constraint forall(i, j in S where i < j, k = i + j, _ in T)((a) /\ b);`:  `i j|a; i j|b`,
	`constraint forall([forall(j in T)(a) | i in S]) :: "n";`:                 `i j|a`,
	`constraint forall(i in S)(a) = b /\ not forall(i in S)(a);`:              `|forall(i in S)(a) = b; |not forall(i in S)(a)`,
	`constraint if p \/ q then a /\ b elseif r then true else c endif;`:       `|a; |b; |c`,
	`constraint symmetry_breaking_constraint(forall([a, b]));`:                `|a; |b`,
	"constraint :: \"x;\\(f(\")\"))\" 'a;b' % c;\n < /* ; */ 1; % constraint": `|'a;b' < 1`,
	`var 0..9: x = y; var 0..9: z; var int: w = 1; array[S] of int: p = q;`:   `|var 0..9: x`,
}

func TestSites(t *testing.T) {
	for source, want := range sitesOf {
		var got []string
		for _, site := range load(t, source).Sites {
			got = append(got, strings.Join(site.Loops, " ")+"|"+site.Text)
		}
		if strings.Join(got, "; ") != want {
			t.Errorf("%s has the sites %q, want %s", source, got, want)
		}
	}
}

func TestBrokenSourceIsLeftToMiniZinc(t *testing.T) {
	for source := range sitesOf {
		for cut := range len(source) {
			for _, part := range []string{source[:cut], source[:cut] + source[cut+1:]} {
				m := load(t, part)
				m.Files[0].Rewrite(m.Sites)
			}
		}
	}
}
