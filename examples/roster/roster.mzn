% Give each person a shift or rest on each day of some weeks. The rules on rest are hard.
% Cover, contracts, wishes and the shape of the days off carry penalties.
% More instances: seapearl-go generate roster -o DIR

include "global_cardinality.mzn";

int: people;
int: weeks;
int: shifts; % in the order of their start
set of int: Person = 1..people;
set of int: Day = 1..7 * weeks; % from a Monday
set of int: Shift = 1..shifts;
int: rest = 0;

array[Day, Shift] of int: needed;
array[Person] of int: contract; % shifts in all
array[Person] of int: longest_stretch; % working days in a row
array[Person] of set of Day: leave;
array[Person, Day] of -1..shifts: wish; % a shift, rest, or -1 for none

array[Person, Day] of var rest..shifts: duty;
array[Person, Day] of var bool: works = array2d(Person, Day, [d != rest | d in duty]);
array[Day, Shift] of var 0..people: present;

constraint forall(p in Person, d in leave[p])(duty[p, d] = rest);
% Only a day of rest leads back to an earlier shift.
constraint forall(p in Person, d in Day where d > 1)(works[p, d] -> duty[p, d] >= duty[p, d - 1]);
constraint forall(p in Person, d in Day where d > longest_stretch[p])(
  exists(e in d - longest_stretch[p]..d)(not works[p, e])
);
constraint forall(d in Day)(global_cardinality(duty[.., d], [s | s in Shift], present[d, ..]));

var int: missing = sum(d in Day, s in Shift)(max(0, needed[d, s] - present[d, s]));
var int: off_contract = sum(p in Person)(abs(sum(works[p, ..]) - contract[p]));
var int: split_weekends = sum(p in Person, w in 1..weeks)(works[p, 7 * w - 1] != works[p, 7 * w]);
var int: lone_days = sum(p in Person, d in 2..max(Day) - 1)(works[p, d - 1] != works[p, d] /\ works[p, d] != works[p, d + 1]);
var int: refused = sum(p in Person, d in Day where wish[p, d] >= 0)(duty[p, d] != wish[p, d]);
var int: penalty = 30 * missing + 10 * off_contract + 6 * split_weekends + 4 * lone_days + 3 * refused;

solve minimize penalty;

output [concat([if fix(works[p, d]) then show(duty[p, d]) else "." endif | d in Day]) ++ "\n" | p in Person]
  ++ ["penalty = \(penalty)\n"];
