/* A depfile names this file to keep ccache from storing the result, since it holds __TIME__. */
