package env

import (
	"context"
	"errors"
	"io/fs"
	"math"
	"path"
	"slices"
	"strings"
	"unicode"

	"github.com/agnivade/levenshtein"
	"golang.org/x/text/unicode/norm"
)

const (
	maxListed = 100_000
	maxNear   = 5
)

// Lookalikes finds what a path that does not exist may have meant. Twins differ
// from it only in kinds of space, in Unicode normal form, or in how bytes that
// are not UTF-8 were read. Near ones differ by a few letters. The policy allows
// them all, and they are spelled in UTF-8, as Open takes them.
func (e *Environment) Lookalikes(ctx context.Context, missing string) (twins, near []string) {
	missing = e.unescapeRawBytes(missing)
	slashed := e.syntax().toSlash(missing)
	folder, name := e.syntax().from(missing, ".."), path.Base(slashed)
	names, err := e.list(ctx, folder)
	if errors.Is(err, fs.ErrNotExist) && folder != missing && strings.Count(slashed, "/") < 32 {
		twins, near = e.Lookalikes(ctx, folder)
		if len(twins) != 1 {
			return nil, slices.Concat(twins, near)
		}
		folder, twins, near = e.unescapeRawBytes(twins[0]), nil, nil
		names, _ = e.list(ctx, folder) // with no names, there is nothing to suggest
	}
	typed := asTyped(escapeRawBytes(name))
	maxDistance := 1 + min(1+len(typed)/6, 4)
	distances := map[string]int{}
	for _, candidate := range names {
		least := math.MaxInt
		for _, spelling := range nameSpellings(candidate) {
			least = min(least, distance(typed, asTyped(spelling)))
		}
		if least <= maxDistance {
			distances[candidate] = least
		}
	}
	names = slices.DeleteFunc(names, func(n string) bool { _, ok := distances[n]; return !ok })
	slices.SortFunc(names, func(a, b string) int { return 2*(distances[a]-distances[b]) + strings.Compare(a, b) })
	for _, candidate := range names[:min(len(names), 4*maxNear)] {
		full := e.syntax().from(folder, candidate)
		if len(near) == maxNear {
			break
		}
		if _, _, err := e.authorize(ctx, full); err != nil || full == missing {
			continue
		}
		if distances[candidate] == 0 {
			twins = append(twins, escapeRawBytes(full))
		} else {
			near = append(near, escapeRawBytes(full))
		}
	}
	return twins, near
}

func (e *Environment) list(ctx context.Context, folder string) ([]string, error) {
	target, followed, err := e.authorize(ctx, folder)
	if question, ok := errors.AsType[Question](err); ok { // the user opened one file in it; each name is judged later
		target, followed = question.Path, true
	} else if err != nil {
		return nil, err
	}
	return e.files.list(ctx, target, followed)
}

// asTyped is a name as a person or a model would type it.
func asTyped(name string) string {
	return strings.Map(func(r rune) rune {
		if unicode.Is(unicode.Zs, r) {
			return ' '
		}
		return r
	}, norm.NFC.String(name))
}

// distance is 0 for equal names, and 1 for those that differ only in case or
// in their extension.
func distance(a, b string) int {
	if a == b {
		return 0
	}
	a, b = strings.ToLower(a), strings.ToLower(b)
	if stem := strings.TrimSuffix(a, path.Ext(a)); stem != "" && stem == strings.TrimSuffix(b, path.Ext(b)) {
		return 1
	}
	if gap := len(a) - len(b); max(gap, -gap) > 8 {
		return maxPath
	}
	return 1 + levenshtein.ComputeDistance(a, b)
}
