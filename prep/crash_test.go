package prep

import (
	"context"
	"errors"
	"image"
	"testing"

	"viewimage/env/fault"
	"viewimage/prep/internal/admit"
	"viewimage/prep/internal/compare"
	"viewimage/prep/internal/compose"
	"viewimage/prep/internal/document"
	"viewimage/prep/internal/raster"
	"viewimage/prep/internal/render"
	"viewimage/prep/internal/testkit"
)

// folderThatCrashes has three pictures, and its decoder panics on the second.
func folderThatCrashes() *document.Document {
	sound := func(context.Context) (*document.Document, error) {
		return document.Single(document.FromBitmap(raster.New(raster.Gray, image.Pt(8, 8)))), nil
	}
	members := []document.Member{
		{Label: "a.png", Open: sound},
		{Label: "b.png", Open: func(context.Context) (*document.Document, error) { panic("a bug") }},
		{Label: "c.png", Open: sound},
	}
	return &document.Document{
		Pages: len(members), Members: members, Independent: true,
		Label: func(i int) string { return members[i].Label },
		Page: func(ctx context.Context, i int) (*document.Page, error) {
			return testkit.Must(members[i].Open(ctx)).Page(ctx, 0)
		},
	}
}

var smallBudget = render.Budget{Side: 512, Patches: 1568, PatchSide: 28}

func TestACrashSpoilsOnlyItsFileInAListing(t *testing.T) {
	files := testkit.Must(reading{}.several(t.Context(), folderThatCrashes())).Files
	if len(files) != 3 || !errors.Is(files[1].Failure, fault.Crashed) || files[2].Failure != nil {
		t.Errorf("got %+v", files)
	}
}

func TestACrashSpoilsOnlyItsCellOfASheet(t *testing.T) {
	cells := []compose.Cell{{Index: 0}, {Index: 1}, {Index: 2}}
	sheet := testkit.Must(compose.NewSheet(t.Context(), folderThatCrashes(), cells, render.View{}, smallBudget))
	if !errors.Is(sheet.Failures[1], fault.Crashed) || sheet.Failures[2] != nil {
		t.Errorf("got %v", sheet.Failures)
	}
}

func TestACrashSpoilsOnlyItsPairInAComparison(t *testing.T) {
	result := testkit.Must(compare.Documents(t.Context(), compare.Request{
		Documents: [2]*document.Document{folderThatCrashes(), folderThatCrashes()},
		Memory:    admit.NewMemory(), Budget: smallBudget,
	}))
	if len(result.Changes) != 1 || !errors.Is(result.Changes[0].Failure, fault.Crashed) || !result.Differs {
		t.Errorf("got %+v", result.Changes)
	}
}
