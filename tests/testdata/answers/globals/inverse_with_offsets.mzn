% solutions: 4
% Of six bijections between 0..2 and 7..9, two send 1 to 9.
include "inverse.mzn";
array[0..2] of var 5..10: forth;
array[7..9] of var -1..4: back;
constraint inverse(forth, back);
constraint back[9] != 1;
