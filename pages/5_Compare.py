from swarmlab.ui import frame, compare_page

with frame.page("Compare"):
    compare_page.show()
