% Pack items into several knapsacks for the greatest value.
% The items come by falling value per weight, so the search is best density first.
% More instances: seapearl-go generate knapsack -o DIR

int: n;
int: m;
array[1..n] of int: weight;
array[1..n] of int: value;
array[1..m] of int: capacity;

array[1..n, 1..m] of var 0..1: packed;
var 0..sum(value): total;

constraint forall(i in 1..n)(sum(j in 1..m)(packed[i, j]) <= 1);
constraint forall(j in 1..m)(sum(i in 1..n)(weight[i] * packed[i, j]) <= capacity[j]);
constraint total = sum(i in 1..n, j in 1..m)(value[i] * packed[i, j]);

solve :: int_search(array1d(packed), input_order, indomain_max) maximize total;
