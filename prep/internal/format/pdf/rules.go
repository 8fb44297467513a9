package pdf

import "viewimage/prep/internal/layout"

func (p *page) rules() []layout.Rule { return nil }
