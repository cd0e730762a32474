% A morning at a clinic, with more wishes than can be met. Try `seapearl-go explain` on it.
include "all_different.mzn";

enum Patient = {Ada, Ben, Cleo, Dev, Eve};
array[Patient] of int: leaves = [10, 13, 10, 12, 13];
array[Patient] of var 8..12: hour;

constraint :: "one at a time" all_different(hour);
constraint :: "done in time" forall(p in Patient)(hour[p] + 1 <= leaves[p]);
constraint :: "parent first" hour[Ben] < hour[Eve];
constraint :: "fasting" hour[Dev] <= 9;
