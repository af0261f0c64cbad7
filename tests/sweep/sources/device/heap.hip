KERNEL(heap)
{
    free(*(void **)l);
    keep(out, malloc(*u));
}
