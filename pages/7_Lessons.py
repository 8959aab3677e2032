from swarmlab.ui import frame, lessons_page

with frame.page("Lessons"):
    lessons_page.show()
