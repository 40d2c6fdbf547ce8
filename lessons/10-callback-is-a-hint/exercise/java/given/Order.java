package lesson10;

/** On the wire it is the header and then the body, both in ASCII. The body may be empty. */
record Order(String header, String body) {}
