#include <Python.h>

#include "../common/square.h"

static PyObject *call_square(PyObject *module, PyObject *number)
{
    (void)module;
    return PyLong_FromLong(square((int)PyLong_AsLong(number)));
}

static PyMethodDef methods[] = {{"square", call_square, METH_O, NULL}, {0}};
static PyModuleDef definition = {PyModuleDef_HEAD_INIT, .m_name = "ops", .m_methods = methods};

PyMODINIT_FUNC PyInit_ops(void)
{
    return PyModule_Create(&definition);
}
