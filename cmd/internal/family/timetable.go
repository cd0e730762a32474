package family

import (
	"cmp"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
)

// Timetable draws schools around a hidden timetable, so every instance has a solution.
type Timetable struct {
	Classes int     `default:"12" placeholder:"N" help:"The number of classes."`
	Hours   int     `default:"6" placeholder:"H" help:"The number of periods in each of the five days."`
	Load    float64 `default:"0.7" placeholder:"L" help:"The share of the periods in which a class has a lesson."`
	Broad   bool    `help:"Take the classes and hours as the means of geometric distributions."`
}

const (
	maxClasses, maxHours, schoolDays = 200, 12, 5
	leastLoad                        = 0.2
	// A course has up to mostLessons, and a class or a room between leastPupils and mostPupils.
	mostLessons             = 5
	leastPupils, mostPupils = 18, 36
	// Rooms are in use for roomUse of the time. A teacher is away in awayShare of the periods without a lesson.
	roomUse, awayShare = 0.9, 0.4
)

// Validate implements Family.
func (t Timetable) Validate() error {
	return cmp.Or(within("classes", t.Classes, 1, maxClasses), within("hours", t.Hours, 1, maxHours), within("load", t.Load, leastLoad, 1))
}

// course is what one teacher teaches one class, and when the hidden timetable has it.
type course struct {
	class, teacher int
	periods        []int
}

// school has as many teachers as classes. All count from 1.
type school struct {
	classes, hours, rooms int
	courses               []course
	away                  [][]int
}

func (t Timetable) draw(random *rand.Rand) school {
	if t.Broad {
		t.Classes = around(random, t.Classes, 1, maxClasses)
		t.Hours = around(random, t.Hours, 1, maxHours)
	}
	periods := schoolDays * t.Hours
	s := school{classes: t.Classes, hours: t.Hours, rooms: int(math.Ceil(float64(t.Classes) * min(1, t.Load/roomUse)))}
	teaching := map[[2]int]bool{} // by teacher and period
	roomsTaken := make([]int, periods)
	for class := 1; class <= t.Classes; class++ {
		free := random.Perm(periods)
		wanted := int(math.Round(t.Load * float64(periods)))
		// The last classes may find no teacher or room for a few of their lessons.
		for tries := 0; wanted > 0 && tries < periods; tries++ {
			c := course{class: class, teacher: between(random, 1, t.Classes)}
			lessons := min(wanted, between(random, 2, mostLessons))
			free = slices.DeleteFunc(free, func(p int) bool {
				if len(c.periods) == lessons || teaching[[2]int{c.teacher, p}] || roomsTaken[p] == s.rooms {
					return false
				}
				teaching[[2]int{c.teacher, p}] = true
				roomsTaken[p]++
				c.periods = append(c.periods, p)
				return true
			})
			if len(c.periods) > 0 {
				s.courses = append(s.courses, c)
				wanted -= len(c.periods)
			}
		}
	}
	s.away = make([][]int, t.Classes)
	for i := range s.away {
		for p := range periods {
			if !teaching[[2]int{i + 1, p}] && random.Float64() < awayShare {
				s.away[i] = append(s.away[i], p)
			}
		}
	}
	return s
}

// Data implements Family.
func (t Timetable) Data(random *rand.Rand) string {
	s := t.draw(random)
	var classes, teachers, lessons []int
	for _, c := range s.courses {
		classes = append(classes, c.class)
		teachers = append(teachers, c.teacher)
		lessons = append(lessons, len(c.periods))
	}
	away := make([]string, len(s.away))
	for i, periods := range s.away {
		away[i] = "{" + items(periods) + "}"
	}
	sizes := make([]int, s.classes+s.rooms)
	for i := range sizes {
		sizes[i] = between(random, leastPupils, mostPupils)
	}
	return fmt.Sprintf("days = %d;\nhours = %d;\nclasses = %d;\nteachers = %d;\nrooms = %d;\ncourses = %d;\n",
		schoolDays, s.hours, s.classes, len(s.away), s.rooms, len(s.courses)) +
		fmt.Sprintf("pupils = %s;\naway = %s;\nseats = %s;\nclass = %s;\nteacher = %s;\nlessons = %s;\n",
			list(sizes[:s.classes]), list(away), list(sizes[s.classes:]), list(classes), list(teachers), list(lessons))
}
