% solutions: 7
array[1..2] of var 1..3: x;
constraint abs(sum(v in x)(v = 1) - sum(v in x)(v = 2)) <= 1;
