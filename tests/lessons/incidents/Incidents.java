/** Plays the incidents whose classes are named, and exits with 1 if any goes otherwise than told. */
final class Incidents {
    public static void main(String[] names) throws Exception {
        boolean allAsTold = true;
        for (String name : names) {
            Incident incident = (Incident) Class.forName(name).getDeclaredConstructor().newInstance();
            allAsTold &= play(name + ": the broken version fails as told", () -> incident.broken(new Rig()));
            allAsTold &= play(name + ": the repaired version holds", () -> incident.repaired(new Rig()));
        }
        System.exit(allAsTold ? 0 : 1);  // An incident may have left a thread hanging, on purpose.
    }

    private static boolean play(String claim, Rig.Work work) {
        try {
            work.run();
            System.out.println("ok      " + claim);
            return true;
        } catch (Exception | AssertionError surprise) {
            System.out.println("FAILED  " + claim);
            surprise.printStackTrace(System.out);
            return false;
        }
    }
}
