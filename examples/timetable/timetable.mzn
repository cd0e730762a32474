% Give each lesson of a week a period and a room. No class, teacher or room is in two lessons at once.
% Free periods between lessons, missing seats, and courses that meet twice in a day or change rooms carry penalties.
% More instances: seapearl-go generate timetable -o DIR

include "all_different.mzn";

int: days;
int: hours; % periods in a day
int: classes;
int: teachers;
int: rooms;
int: courses;
set of int: Period = 0..days * hours - 1;
set of int: Course = 1..courses;

array[1..classes] of int: pupils;
array[1..teachers] of set of Period: away;
array[1..rooms] of int: seats;
array[Course] of 1..classes: class;
array[Course] of 1..teachers: teacher;
array[Course] of int: lessons;

array[int] of Course: course = [c | c in Course, i in 1..lessons[c]];
set of int: Lesson = index_set(course);
set of int: Repeat = {l | l in Lesson where l > 1 /\ course[max(1, l - 1)] = course[l]};

array[Lesson] of var Period: period;
array[Lesson] of var 1..rooms: room;

constraint forall(l in Lesson)(period[l] in Period diff away[teacher[course[l]]]);
constraint forall(k in 1..classes)(all_different([period[l] | l in Lesson where class[course[l]] = k]));
constraint forall(t in 1..teachers)(all_different([period[l] | l in Lesson where teacher[course[l]] = t]));
constraint all_different([rooms * period[l] + room[l] | l in Lesson]);
constraint forall(l in Repeat)(period[l - 1] < period[l]);

array[1..classes, Period] of var bool: busy = array2d(1..classes, Period,
  [exists(l in Lesson where class[course[l]] = k)(period[l] = p) | k in 1..classes, p in Period]);

var int: gaps = sum(k in 1..classes, p in Period where p mod hours in 1..hours - 2)(
  not busy[k, p] /\ busy[k, p - 1] /\ exists(q in p + 1..p - p mod hours + hours - 1)(busy[k, q])
);
var int: standing = sum(l in Lesson)([max(0, pupils[class[course[l]]] - s) | s in seats][room[l]]);
var int: same_day = sum(l in Repeat)(period[l - 1] div hours = period[l] div hours);
var int: moves = sum(l in Repeat)(room[l - 1] != room[l]);
var int: penalty = 5 * same_day + 3 * gaps + standing + moves;

solve minimize penalty;

% One row a class, with course/room in each period.
function string: cell(int: k, Period: p) =
  let {
    array[int] of Lesson: held = [l | l in Lesson where class[course[l]] = k /\ fix(period[l]) = p];
  } in if length(held) = 0 then "." else "\(course[held[1]])/\(room[held[1]])" endif;

output [join(" | ", [join(" ", [cell(k, d * hours + h) | h in 0..hours - 1]) | d in 0..days - 1]) ++ "\n" | k in 1..classes]
  ++ ["penalty = \(penalty)\n"];
