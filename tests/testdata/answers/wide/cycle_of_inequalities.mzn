% solutions: 0
% Narrowing the bounds a step at a time would take hours.
array[1..3] of var 0..1000000000000: x;
constraint x[1] < x[2] /\ x[2] < x[3] /\ x[3] < x[1];
