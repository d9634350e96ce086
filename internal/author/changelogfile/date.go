package changelogfile

import (
	"slices"
	"strings"

	"changesite/internal/changelog"
	"changesite/internal/lazyregexp"
)

// A dateLayout is a layout of package time, in which "2th" is an ordinal day.
type dateLayout string

// dateLayouts has the more usual first, for the days that two of them write alike.
func dateLayouts() (layouts []dateLayout) {
	for _, sign := range []string{"-", "/", "."} {
		for _, order := range []string{
			"2006 01 02", "2006 1 2", "02 01 2006", "01 02 2006", "2 1 2006", "1 2 2006", "2006 Jan 02", "02 Jan 2006",
		} {
			layouts = append(layouts, dateLayout(strings.ReplaceAll(order, " ", sign)))
		}
	}
	for _, month := range []dateLayout{"January", "Jan", "Jan."} {
		for _, day := range []dateLayout{"2", "02", "2th", "2."} {
			layouts = append(layouts, month+" "+day+", 2006", month+" "+day+" 2006",
				day+" "+month+" 2006", day+" "+month+", 2006", day+" of "+month+" 2006")
		}
	}
	return append(layouts, "2006年1月2日", "2006年01月02日", "2006 年 1 月 2 日", "2006년 1월 2일", "20060102")
}

func (l dateLayout) format(date changelog.Date) string {
	t := date.Time()
	return t.Format(strings.Replace(string(l), "2th", "2"+ordinalSuffix(t.Day()), 1))
}

func ordinalSuffix(day int) string {
	switch day {
	case 1, 21, 31:
		return "st"
	case 2, 22:
		return "nd"
	case 3, 23:
		return "rd"
	}
	return "th"
}

// isUsedBy reports whether a section opens with its date in this layout.
func (l dateLayout) isUsedBy(s *section) bool {
	if s.Date == "" {
		return false
	}
	date := l.format(s.Date)
	return slices.ContainsFunc(s.opening(), func(c chunk) bool { return containsWhole(c.joined(), date) })
}

// learnDateLayout returns, of the layouts that the example's date may be in, the one that most sections use.
func learnDateLayout(example *section, sections []*section) (best dateLayout, ok bool) {
	mostVotes := 0
	for _, layout := range dateLayouts() {
		if !layout.isUsedBy(example) {
			continue
		}
		if votes := count(sections, layout.isUsedBy); votes > mostVotes {
			best = layout
			mostVotes = votes
		}
	}
	return best, mostVotes > 0
}

var weekday = lazyregexp.New(`\b(?:Mon|Tues?|Wed(?:nes)?|Thu(?:rs)?|Fri|Sat(?:ur)?|Sun)(day)?\b`)

// setWeekday changes the name of a day, long or short, to that of a date.
func setWeekday(text string, date changelog.Date) string {
	return weekday.ReplaceAllStringFunc(text, func(name string) string {
		if strings.HasSuffix(name, "day") {
			return date.Time().Format("Monday")
		}
		return date.Time().Format("Mon")
	})
}
