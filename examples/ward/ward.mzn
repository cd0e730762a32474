% A fortnight on a ward that has too few senior nurses. Try: seapearl-go explain ward.mzn
enum Nurse = {Ann, Bo, Cy, Di, Ed, Flo, Gus, Hal};
enum Shift = {Day, Night, Off};
set of Nurse: seniors = {Ann, Bo, Cy};
array[Nurse, 1..14] of var Shift: works;

constraint :: "cover" forall(d in 1..14, s in {Day, Night})(count(works[.., d], s) >= 2);
constraint :: "a senior" forall(d in 1..14, s in {Day, Night})(exists(n in seniors)(works[n, d] = s));
constraint :: "rest" forall(n in Nurse, d in 1..13)(works[n, d] = Night -> works[n, d + 1] != Day);
constraint :: "few nights" forall(n in Nurse)(count(works[n, ..], Night) <= 4);
