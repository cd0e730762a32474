% optimum: 47
% Restarting after every failure still ends in a proof.
array[1..7] of var 0..2: bought;
constraint sum(i in 1..7)([5, 8, 3, 11, 7, 4, 9][i] * bought[i]) >= 37;
solve :: int_search(bought, input_order, indomain_max) :: restart_luby(1)
  minimize sum(i in 1..7)([7, 10, 5, 15, 9, 6, 11][i] * bought[i]);
