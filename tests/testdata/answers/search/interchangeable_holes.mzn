% optimum: 3
array[1..17] of var 1..14: hole;
solve minimize sum(i, j in 1..17 where i < j)(hole[i] = hole[j]);
