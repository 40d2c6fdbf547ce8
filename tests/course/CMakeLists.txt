highwater_tests(course_tests FOLDERS . LIBRARIES highwater_course)
