/* With a default stream per thread, stream 0 means that stream in every call. HIP does this for only some of
 * its functions, so the others get wrappers. */
#ifndef HIPSHIM_INSPECT_CUDA_PER_THREAD_H
#define HIPSHIM_INSPECT_CUDA_PER_THREAD_H

struct per_thread_texts {
    const char *names; /* goes before HIP's header, which then declares the wrappers and their overloads */
    const char *calls; /* goes after it, and defines them */
};

struct per_thread_texts per_thread_texts(const char *hip_include);

#endif
