cimport cython

cdef double FIRST, LAST

@cython.locals(value=double)
cdef double moment(object t, object local=*) except? -1.0
