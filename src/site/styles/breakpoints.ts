export const onPhones = "@media screen and (max-width: 46rem)";
