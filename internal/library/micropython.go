package library

const microPythonPackage = "@micropython/micropython-webassembly-pyscript@1.27.0/"

var microPython = Library{
	Name:   "MicroPython",
	Copies: map[string]string{"micropython/micropython.mjs": microPythonPackage + "micropython.mjs", "micropython/micropython.wasm": microPythonPackage + "micropython.wasm"},
	SHA256: "8dd1f4306f971825de4d3f6c200315298a2f1fb082f7935db6e36694f26cd30a",
	Notice: microPythonNotice,
}

// microPythonNotice follows the modules that this build lists under help("modules"), and the headers of their sources.
const microPythonNotice = `MicroPython 1.27.0 is under the MIT licence: https://github.com/micropython/micropython/blob/v1.27.0/LICENSE
Copyright (c) 2013-2025 Damien P. George

These are compiled into it:

- Modules of micropython-lib, under the MIT licence.
  Copyright (c) 2013, 2014 micropython-lib contributors
  Those that come from CPython are under the Python licence.
  Copyright (c) 2001-2013 Python Software Foundation; All Rights Reserved
- Emscripten's runtime, under the MIT licence.
  Copyright (c) 2010-2014 Emscripten authors
  Copyright Joyent, Inc. and other Node contributors
- The musl C library, under the MIT licence. Its mathematics is by Sun Microsystems and others:
  https://github.com/emscripten-core/emscripten/blob/main/system/lib/libc/musl/COPYRIGHT
  Copyright (c) Rich Felker and contributors
- re1.5, in the module re, under the BSD 3-clause licence.
  Copyright 2007-2009 Russ Cox. All Rights Reserved.
  Copyright 2014 Paul Sokolovsky.
- uzlib, in the module deflate, under the zlib licence.
  Copyright (c) 2003 Joergen Ibsen
  Copyright (c) 2014-2018 Paul Sokolovsky
- Brad Conte's SHA-256, in the module hashlib, and Ilya Levin's Yasmarang, in the module random.
  Both are in the public domain.`
