int: n; var 1..n: x; constraint x != 2; solve :: int_search([x], input_order, indomain_min) maximize x;
